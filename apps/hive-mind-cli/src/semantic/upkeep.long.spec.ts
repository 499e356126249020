import { readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Store, updateFrame } from '@waggle/hive-mind-store';
import { databasePath, indexWaiting } from '@waggle/hive-mind-store/internal';
import { eventually, type ScratchHome } from '@waggle/hive-mind-testing';
import { meant, NOTES, userWithMeaning } from './semantic.support.js';

const indexOf = (box: ScratchHome) =>
  box.inStore((store) => {
    Array.from(indexWaiting(store));
    return ['vectors', 'vector_blocks', 'vector_tokens'].map((table) =>
      store.db.all(`SELECT * FROM ${table}`),
    );
  });

test('a new turn is indexed in the background, and so is the next one', async () => {
  const { box, ok, claude } = await userWithMeaning();
  await ok('install', 'claude-code');
  await claude.turn({ session: 'one', reply: 'The zeppelin.' });
  await eventually(() => expect(meant(box, 'airship')).toEqual(['The zeppelin.']));
  await claude.turn({ session: 'two', reply: 'Another zeppelin.' });
  await eventually(() => expect(meant(box, 'airship')).toHaveLength(2));
  await ok('semantic', 'disable');
});

test('a note is indexed in the background, with no tool installed', async () => {
  const { box, ok } = await userWithMeaning();
  await ok('remember', 'The zeppelin.');
  await eventually(() => expect(meant(box, 'airship')).toEqual(['The zeppelin.']));
  await ok('semantic', 'disable');
});

test('an import can be searched by meaning as soon as it ends', async () => {
  const { box, importFrames } = await userWithMeaning();
  await importFrames([{ content: 'The zeppelin.' }, { content: '?! …' }]);
  expect(meant(box, 'airship')).toEqual(['The zeppelin.']);
});

test('a forgotten frame leaves the index as if it had never been stored', async () => {
  const [never, forgot] = [await userWithMeaning(), await userWithMeaning([...NOTES, 'The zeppelin.'])];
  const [sketch] = forgot.box.inStore(({ db }) =>
    db.all<{ bytes: Uint8Array }>('SELECT sketch AS bytes FROM vectors WHERE id = 4'),
  );
  const holdsSketch = () =>
    readFileSync(databasePath(forgot.box.dataDir)).includes(Buffer.from(sketch?.bytes ?? []));
  expect(holdsSketch()).toBe(true);
  await forgot.ok('forget', '4');
  expect(holdsSketch()).toBe(false);
  expect([meant(forgot.box, 'airship'), meant(forgot.box, 'physician')]).toEqual([[], ['Ask the doctor.']]);
  expect(indexOf(forgot.box)).toEqual(indexOf(never.box));
});

test.each<[string, (store: Store) => unknown]>([
  ['an edit', (store) => updateFrame(store, 2, { content: 'The zeppelin.' })],
  ['a rewrite in place', ({ db }) => db.run("UPDATE frames SET content = 'The zeppelin.' WHERE id = 2")],
])('after %s, the old meaning is gone at once and the new one follows', async (_, rewrite) => {
  const { box, ok } = await userWithMeaning();
  box.inStore(rewrite);
  expect(meant(box, 'physician')).toEqual([]);
  await ok('semantic', 'enable');
  expect(meant(box, 'airship')).toEqual(['The zeppelin.']);
});

test('a frame that scrub has rewritten is indexed from what is left of it', async () => {
  const { box, ok } = await userWithMeaning();
  box.inStore((store) => {
    store.db.run(
      "UPDATE frames SET content = 'Ask the doctor. <private>The zeppelin.</private>' WHERE id = 2",
    );
    Array.from(indexWaiting(store));
  });
  expect(meant(box, 'airship')).toHaveLength(1);
  await ok('scrub');
  expect(meant(box, 'airship')).toEqual([]);
  await eventually(() => expect(meant(box, 'physician')).toHaveLength(1));
  await ok('semantic', 'disable');
});

test('a backup can be restored where there is no model', async () => {
  const { box, ok } = await userWithMeaning();
  await ok('backup', join(box.home, 'backup'));
  rmSync(box.dataDir, { recursive: true });
  await ok('restore', join(box.home, 'backup'));
  expect(box.contents()).toEqual(NOTES);
});

test('after a repair, the recovered frames are indexed again', async () => {
  const { box, json } = await userWithMeaning();
  const path = databasePath(box.dataDir);
  writeFileSync(path, readFileSync(path).fill(7, 0, 100));
  expect(await json('repair')).toMatchObject({ recovered: 3 });
  expect(meant(box, 'physician')).toEqual(['Ask the doctor.']);
});

test.each<[string, (path: string) => void]>([
  ['missing', (path) => rmSync(path)],
  ['cut short', (path) => truncateSync(path, 5000)],
  ['overwritten', (path) => writeFileSync(path, readFileSync(path).fill(7))],
  ['a little changed', (path) => writeFileSync(path, readFileSync(path).reverse().fill(7, 0, 9).reverse())],
])('with a model that is %s, words go on working, status says so and enable mends it', async (_, spoil) => {
  const { box, ok, claude } = await userWithMeaning([...NOTES, 'The tapir ledger holds okapi.']);
  await ok('install', 'claude-code');
  spoil(join(box.dataDir, 'semantic/model.db'));
  expect(await claude.play('user-prompt-submit', { prompt: 'What does the tapir ledger hold?' })).toEqual({
    exit: 0,
    stderr: '',
    stdout: expect.stringContaining('okapi'),
  });
  expect(await ok('status')).toMatch(
    /Problem: .*model\.db is (missing|damaged), so search goes by words only/,
  );
  expect(meant(box, 'physician')).toBeUndefined();
  await ok('semantic', 'enable');
  expect(await ok('status')).not.toContain('words only');
  expect(meant(box, 'physician')).toEqual(['Ask the doctor.']);
});
