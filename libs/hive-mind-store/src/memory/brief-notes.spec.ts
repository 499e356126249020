import { makeFrame } from '@waggle/hive-mind-shim-core';
import { openStore } from '../db/store.js';
import { saveFrame } from '../db/write.js';
import { project } from '../store.support.js';
import { contextFor, modelContext } from './context.js';
import { updateFrame } from './edit.js';
import { warningsOnRoom } from './note-list.js';
import { recallFor } from './recall.js';
import { newUser } from './user.support.js';

const rule = { kind: 'note', category: 'rule' } as const;
const countIn = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

it('gives every pin and rule that fits, whole and before the last session', async () => {
  const { add, say, context } = newUser({ maxInjectedChars: 9000 });
  const long = `Release steps. ${'Check the next thing. '.repeat(40)}Then ring the bell.`;
  add(long, { kind: 'note', pinned: true });
  for (let i = 0; i < 14; i++) add(`Pin ${i}.`, { kind: 'note', pinned: true });
  for (let i = 0; i < 30; i++) add(`Rule ${i}.`, rule);
  say('Remember that staging is on port 5433.');
  const brief = await context();
  expect([countIn(brief, /Pin \d/g), countIn(brief, /Rule \d/g)]).toEqual([14, 30]);
  expect(brief).toContain(long);
  expect(brief).toMatch(/Notes:[^]*fact\] Remember that staging/);
  expect(brief).not.toContain('left out');
});

describe('with more rules than fit', () => {
  const { store, add, callerIn, context } = newUser();
  add('Never feed the tapir after midnight.', { ...rule, created_at: '2020-01-01T00:00:00.000Z' });
  for (let i = 0; i < 200; i++) add(`Always keep module number ${i} under its budget.`, rule);

  it('says how many are left out', async () => {
    const brief = await context();
    expect(brief.length).toBeLessThanOrEqual(4000);
    expect(brief).toContain(`${201 - countIn(brief, /rule\]/g)} more rules and notes are left out`);
  });

  it("gives no linked project's rule as this one's", () => {
    const other = { key: 'example.com/acme/web' };
    add('Never wash the okapi before noon.', { ...rule, project: other });
    const hits = recallFor(store, callerIn(project, 'model'), 'wash the okapi', {
      project,
      alsoFrom: [other.key],
      leftOut: true,
    });
    expect(hits.map(({ section }) => section)).toEqual(['matches']);
  });

  it('gives one to a prompt that bears on it, even when the session has spent its share', async () => {
    const prompt = 'write a scheduler job that sends snacks to the tapir enclosure';
    const caller = callerIn(project, 'model');
    const ask = (text: string) =>
      contextFor(async (...query) => recallFor(store, caller, ...query), caller, {
        prompt: text,
        leftOut: true,
        spentChars: 1e6,
      });
    expect((await ask(prompt)).text).toContain('Never feed the tapir');
    expect((await ask('what time is it in Lima?')).text).toBe('');
    expect((await modelContext(store, caller, prompt, true)).text).toMatch(
      /Never feed the tapir[^]*left out/,
    );
  });
});

it("keeps a server's warning about room true as notes and settings change", async () => {
  const { store, add, callerIn } = newUser({ maxInjectedChars: 1000 });
  const long = (topic: string) => `${topic}. ${'Check the next thing. '.repeat(50)}`;
  const warning = async (caller = callerIn()) => (await warningsOnRoom(store, caller)).join();
  expect(await warning()).toBe('');

  const own = add(long('Releases'), rule);
  expect(await warning()).toMatch(/^1 of the rules/);
  const hook = openStore(store.dataDir);
  saveFrame(hook, makeFrame({ ...rule, content: long('Backups'), tool: 'codex', project }));
  expect(await warning()).toMatch(/^2 of the rules/);
  updateFrame(store, own.id, { content: 'Tag each release.' });
  expect(await warning()).toMatch(/^1 of the rules/);
  expect(await warning({ ...callerIn(), settings: { ...callerIn().settings, maxInjectedChars: 4000 } })).toBe(
    '',
  );
});

it("shows a colleague's rule as theirs, and lets no rule of the user's end it", async () => {
  const { add, say, context } = newUser();
  add('Always use jest.', { ...rule, author: 'alice', channel: 'team' });
  say('use vitest from now on, not jest');
  expect(await context()).toMatch(
    /not jest\nRules that colleagues have shared:\n.* rule by alice\] Always use jest/,
  );
});

it('names the setting that leaves no room for memory', async () => {
  const { store, add, callerIn } = newUser({ maxInjectedChars: 0 });
  add('Never feed the tapir.', rule);
  expect(JSON.stringify(await modelContext(store, callerIn(), ''))).toContain('maxInjectedChars is 0');
});
