import { makeFrame } from '@waggle/hive-mind-shim-core';
import { saveFrame } from '@waggle/hive-mind-store';
import { setSharing } from './index.js';
import { API, type Machine, NOTHING, syncAll, useServer } from './team.support.js';

const { newTeam } = useServer();
const VALUE = 'k7zanzibar41quux';

const tracesOn = (...machines: Machine[]) => machines.flatMap(({ box }) => box.filesHolding('zibar41'));

test('a forgotten value leaves the server and the other machine, and the rest of each frame stays', async () => {
  const { laptop, desktop, dump } = await newTeam();
  laptop.add(`Use ${VALUE} for staging.`, { kind: 'reply' });
  desktop.add(`A note on ${VALUE}.`);
  await syncAll(laptop, desktop, laptop);
  await laptop.ok('forget', '--matching', VALUE);
  await syncAll(laptop, desktop);
  expect(await dump()).not.toContain(VALUE);
  expect(tracesOn(laptop, desktop)).toEqual([]);
  expect(desktop.contents()).toEqual(['A note on [redacted].', 'Use [redacted] for staging.']);
  expect([await laptop.sync(), await desktop.sync()]).toEqual([NOTHING, NOTHING]);
});

test('it does not come back with an offline edit, a frame sent later or a restored server', async () => {
  const { laptop, desktop, dump, backUp } = await newTeam();
  const note = laptop.add(`A note on ${VALUE}.`);
  await syncAll(laptop, desktop);
  const restore = await backUp();
  desktop.edit(note, { content: `An edited note on ${VALUE}.` });
  desktop.add(`Unsent, with ${VALUE}.`, { kind: 'reply' });
  await laptop.ok('forget', '--matching', VALUE);
  for (const before of [async () => undefined, restore]) {
    await before();
    await syncAll(laptop, desktop, laptop);
    expect(tracesOn(laptop)).toEqual([]);
    await desktop.sync();
    expect(await dump()).not.toContain(VALUE);
    expect(tracesOn(desktop)).toEqual([]);
    expect(desktop.contents()).toEqual(
      expect.arrayContaining(['An edited note on [redacted].', 'Unsent, with [redacted].']),
    );
  }
});

test.each([true, false])('it leaves a shared note and its copies (still shared: %s)', async (isShared) => {
  const { laptop, desktop, bob, dump } = await newTeam();
  laptop.add(`The key is ${VALUE} for now.`);
  await setSharing(laptop.box.dataDir, API, true);
  await syncAll(laptop, bob, desktop);
  expect(tracesOn(bob)).not.toEqual([]);
  await setSharing(laptop.box.dataDir, API, isShared);
  await laptop.ok('forget', '--matching', VALUE);
  await syncAll(laptop, bob, desktop);
  expect(await dump()).not.toContain(VALUE);
  expect(tracesOn(laptop, desktop, bob)).toEqual([]);
  expect(desktop.contents()).toEqual(['The key is [redacted] for now.']);
});

test('a scrub reaches the server and the other machine from a project that is paused', async () => {
  const { laptop, desktop, dump } = await newTeam();
  const frame = makeFrame({ content: 'x', tool: 'codex', kind: 'reply', project: laptop.place.project });
  const content = `Push with ghp_${'zanzibar41quux'.padEnd(36, 'Ab3')} today.`;
  laptop.inStore((store) => saveFrame(store, { ...frame, content }));
  await syncAll(laptop, desktop);
  expect(await dump()).toContain('zibar41');
  await laptop.ok('pause');
  await laptop.ok('scrub');
  await syncAll(laptop, desktop);
  expect(await dump()).not.toContain('zibar41');
  expect(tracesOn(laptop, desktop)).toEqual([]);
  expect(desktop.contents()).toEqual(['Push with [redacted] today.']);
});

test("a value leaves a paused project's commands and errors on the server", async () => {
  const { laptop, dump } = await newTeam();
  const commands = [{ line: `deploy ${VALUE}`, failed: true, error: `refused: ${VALUE}` }];
  laptop.add('The deploy failed.', { kind: 'reply', facts: { commands } });
  await syncAll(laptop);
  expect(await dump()).toContain(VALUE);
  await laptop.ok('pause');
  await laptop.ok('forget', '--matching', VALUE);
  await syncAll(laptop);
  expect(await dump()).not.toContain(VALUE);
  expect(await dump()).toContain('deploy [redacted]');
});

test('a restored server gives no machine an archived copy of the text from before', async () => {
  const { laptop, desktop, dump, backUp } = await newTeam();
  laptop.add(`A note on ${VALUE}.`);
  await syncAll(laptop, desktop);
  const restore = await backUp();
  await laptop.ok('forget', '--matching', VALUE);
  await syncAll(laptop, desktop);
  await restore();
  await desktop.sync();
  expect([desktop.contents(), tracesOn(desktop)]).toEqual([['A note on [redacted].'], []]);
  expect(await dump()).not.toContain(VALUE);
});
