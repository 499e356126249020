import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type FrameFields, makeFrame, type NewFrame } from '@waggle/hive-mind-shim-core';
import { writePrivateFile } from '@waggle/hive-mind-shim-core/internal';
import { backUp } from '../db/migrate.js';
import { eachFrame, getFrame } from '../db/read.js';
import { restoreBackup } from '../db/restore.js';
import { removeFrame, saveFrame } from '../db/write.js';
import { isErasing, recordErasure } from '../home/erasures.js';
import { fingerprintOf } from '../home/fingerprint.js';
import { spoolFrame } from '../home/spool.js';
import { project, scratchFolder, scratchStore } from '../store.support.js';
import { editNote } from './edit.js';
import { finishErasures } from './erasure.js';
import { forgetFrames, forgetProject, forgetValue, scrub, whyNotAValue } from './forget.js';

const VALUE = 'k7zanzibar41quux';
const TOKEN = `ghp_${'zanzibar41quux'.padEnd(36, 'Ab3')}`;

/** As an earlier release would have made it, with no redaction. */
const unredacted = (content: string, fields: Partial<FrameFields> = {}) => ({
  ...makeFrame({ content: 'x', tool: 'codex', kind: 'reply', project, ...fields }),
  ...{ uid: crypto.randomUUID(), content, summary: content },
});

function newStore() {
  const { store, add } = scratchStore();
  const at = (name: string) => join(store.dataDir, name);
  return {
    store,
    add,
    at,
    contents: () => Array.from(eachFrame(store, { project: 'all' }), ({ content }) => content).sort(),
    traces: () =>
      readdirSync(store.dataDir, { recursive: true, encoding: 'utf8' }).filter(
        (name) => statSync(at(name)).isFile() && readFileSync(at(name)).includes('zibar41'),
      ),
    /** Puts a secret in every place that could hold one. */
    leak(secret: string) {
      saveFrame(store, unredacted(`Use ${secret} for staging.`));
      saveFrame(store, unredacted(`Elsewhere ${secret} too.`, { project: { key: 'example.com/other' } }));
      add('Nothing to hide.');
      spoolFrame(store.dataDir, unredacted(`Waiting with ${secret} here.`));
      writePrivateFile(at('spool/1-torn.json.unreadable'), `{"content":"line\\n${secret} and`);
      writePrivateFile(at('logs/hooks.log'), `first\nerror: ${secret} was refused\n`);
      writePrivateFile(at('health/learn.job.json'), JSON.stringify({ lastError: { message: secret } }));
      writePrivateFile(at('sessions/a.turns.json'), JSON.stringify({ turns: 2, last: { turn: secret } }));
      backUp(store, at('memory.db.format-1.backup'));
      backUp(store, at('restoring/copy.db'));
    },
  };
}

it("forgets a note's identical twin with it, but not a reply, another project's note or a colleague's", () => {
  const { store } = newStore();
  const note = (fields: Partial<NewFrame> = {}) => ({
    ...unredacted('Never squash.', { kind: 'note' }),
    ...fields,
  });
  const [named, twin] = [note(), note({ project: { key: project.key, root: scratchFolder() } })];
  const others = [
    note({ kind: 'reply' }),
    note({ project: { key: 'example.com/other' } }),
    note({ channel: 'team', author: 'bob' }),
  ];
  for (const frame of [named, twin, ...others]) saveFrame(store, frame);
  expect(forgetFrames(store, [named.uid]).ids).toEqual([1, 2]);
  expect(others.filter(({ uid }) => !getFrame(store, uid))).toEqual([]);
});

const CLEANED = ['Elsewhere [redacted] too.', 'Nothing to hide.', 'Use [redacted] for staging.'];

describe.each([
  ['scrub', TOKEN, scrub, { scrub: true }],
  [
    'forgetting a value',
    VALUE,
    (store: Parameters<typeof scrub>[0]) => forgetValue(store, `${VALUE}\n`),
    { value: fingerprintOf(VALUE) },
  ],
])('%s', (_, secret, run, record) => {
  it('leaves it in no file, and keeps the rest of each', () => {
    const { store, leak, at, contents, traces } = newStore();
    leak(secret);
    expect(run(store)).toEqual({ ids: [1, 2], files: 5, erased: true });
    expect([contents(), traces()]).toEqual([CLEANED, []]);
    expect(readFileSync(at('logs/hooks.log'), 'utf8')).toBe('first\nerror: [redacted] was refused\n');
    expect(JSON.parse(readFileSync(at('sessions/a.turns.json'), 'utf8')).turns).toBe(2);
    expect(run(store)).toEqual({ ids: [], files: 0, erased: true });
  });

  it('is finished from its record alone, which does not hold it', () => {
    const { store, leak, contents, traces } = newStore();
    recordErasure(store.dataDir, record);
    expect(traces()).toEqual([]);
    leak(secret);
    expect(finishErasures(store)).toBeUndefined();
    expect([contents(), traces(), isErasing(store.dataDir)]).toEqual([CLEANED, [], false]);
  });

  it('is not undone by an older backup, even for a frame that only the backup has', () => {
    const { store, leak, contents, traces } = newStore();
    const backup = join(scratchFolder(), 'backup');
    leak(secret);
    backUp(store, backup);
    removeFrame(store, 2);
    run(store);
    expect(restoreBackup(store, backup)).toEqual({ restored: 1, total: 3 });
    expect([contents(), traces()]).toEqual([CLEANED, []]);
  });
});

it('changes nothing in a dry run of scrub', () => {
  const { store, leak, traces } = newStore();
  leak(TOKEN);
  const before = traces();
  expect(scrub(store, { dryRun: true })).toEqual({ ids: [1, 2], files: 5, erased: false });
  expect(traces()).toEqual(before);
});

it('scrubs a password from a note that quotes it without its name', () => {
  const { store, traces } = newStore();
  const prompt = unredacted(`Connect to postgres://app:${VALUE}@db.internal/app now`, { kind: 'prompt' });
  const note = unredacted(`Log in with ${VALUE} as app.`, { kind: 'note', parent: prompt.uid });
  for (const frame of [prompt, note]) saveFrame(store, frame);
  scrub(store);
  expect([getFrame(store, note.uid)?.content, traces()]).toEqual(['Log in with [redacted] as app.', []]);
});

it('keeps a forgotten value out of what is saved or spooled later', () => {
  const { store, add, traces } = newStore();
  forgetValue(store, VALUE);
  expect(add(`Again ${VALUE}.`, { files: [`keys/${VALUE}.pem`] })).toMatchObject({
    content: 'Again [redacted].',
    files: ['keys/[redacted].pem'],
  });
  spoolFrame(store.dataDir, unredacted(`And ${VALUE}.`));
  expect(traces()).toEqual([]);
});

it('takes out the part of a value that a summary has cut', () => {
  const { store, traces } = newStore();
  saveFrame(store, { ...unredacted(`Use ${VALUE} here.`), summary: `Use ${VALUE.slice(0, -2)}…` });
  forgetValue(store, VALUE);
  expect(traces()).toEqual([]);
});

it.each(['', ' \n', 'the', 'secret', 'redacted', 'x'.repeat(20_000)])('refuses value %#', (value) =>
  expect(whyNotAValue(value)).toBeDefined(),
);

it('brings no forgotten frame back from an older backup', () => {
  const { store, add, contents, traces } = newStore();
  const [backup, frame] = [join(scratchFolder(), 'backup'), add(`The ${VALUE} plan.`)];
  add(`Drawn from ${VALUE}.`, { kind: 'note', parent: frame.uid });
  backUp(store, backup);
  forgetFrames(store, [frame.uid]);
  restoreBackup(store, backup);
  expect([contents(), traces()]).toEqual([[], []]);
});

it('forgets a project that has only spooled frames and sessions', () => {
  const { store, at, traces } = newStore();
  const gone = { key: `example.com/${VALUE}` };
  spoolFrame(store.dataDir, unredacted('Waiting.', { project: gone }));
  writePrivateFile(at('sessions/a.context.json'), JSON.stringify({ home: { project: gone } }));
  writePrivateFile(at('sessions/b.context.json'), JSON.stringify({ home: { project } }));
  expect(forgetProject(store, gone, [])).toEqual({ ids: [], erased: true });
  expect([traces(), readdirSync(at('sessions'))]).toEqual([[], ['b.context.json']]);
});

it('does not promise to finish an edit that failed', () => {
  const { store, add } = scratchStore();
  const { id } = add('The host is tapir. Use port 22.', { kind: 'note' });
  store.db.exec("CREATE TRIGGER stop BEFORE DELETE ON frames BEGIN SELECT RAISE(ABORT, 'no'); END");
  expect(() => editNote(store, id, { content: 'Use port 22.' })).toThrow('Nothing was changed.');
});
