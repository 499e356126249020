import { makeFrame } from '@waggle/hive-mind-shim-core';
import { withItsNotes } from '../learn/notes.js';
import { refreshDigest } from '../learn/digest.js';
import { forgetFrames } from './forget.js';
import { saveCaptured } from './capture.js';
import { remember, reviewNote } from './notes.js';
import { listFrames } from '../db/read.js';
import { daysAgo, project } from '../store.support.js';
import { periodIn } from '../search/dates.js';
import { recall } from './recall.js';
import { memory } from './recall.support.js';
import { searchFrames } from '../search/search.js';

describe('a prompt', () => {
  it('is given the answer to a matching question, though the answer shares no word with it', () => {
    const { turn, given } = memory();
    turn('a', 3, 'Which broker should the invoice pipeline use?', 'NATS, for its simple operations.');
    expect(given('add a consumer to the invoice pipeline')).toContain('NATS, for its simple operations.');
  });

  it('is given nothing for sharing only everyday words, and nothing for filler', () => {
    const { turn, given } = memory();
    turn('a', 3, 'fix the failing test in the parser file', 'I added a test and changed the tokenizer.');
    turn('a', 2, 'ok continue', 'Done.');
    expect([given('add a test for this file and fix the colours'), given('ok, continue')]).toEqual([[], []]);
    expect(given('continue with the tokenizer').join()).not.toMatch(/ok continue|Done/);
  });

  it('is given the newer statement before the one that it replaces', () => {
    const { add, given } = memory();
    add('We deploy the storefront on Mondays.', { created_at: daysAgo(200) });
    add(
      'After the outage and a long talk with support, storefront deploys moved to Thursdays, with a canary first.',
      { created_at: daysAgo(190) },
    );
    expect(given('when do we deploy the storefront?')).toEqual([
      expect.stringContaining('Thursdays'),
      expect.stringContaining('Mondays'),
    ]);
  });

  it('is given a decision once, though it is stored as a reply and as a note', () => {
    const { store, add, given } = memory();
    const reply = add('We decided on the walrus queue.');
    add(reply.content, { kind: 'note', parent: reply.uid });
    expect(given('the walrus queue')).toHaveLength(1);
    expect(recall(store, 'the walrus queue', { project, exclude: [reply.id] })).toEqual([]);
  });

  it('is given the part of a long reply that it is about', () => {
    const { add, given } = memory();
    const padding = (from: number) =>
      Array.from({ length: 30 }, (_, i) => `Step ${from + i} went as planned.`).join(' ');
    add(`${padding(0)} ECONNRESET in uploadChunk comes from the 55 s proxy limit. ${padding(30)}`);
    expect(given('Error: read ECONNRESET at uploadChunk')).toEqual([
      expect.stringContaining('55 s proxy limit'),
    ]);
  });

  it('finds an old frame behind thousands of newer ones that share its common words', () => {
    const { store, add, given } = memory();
    add('The ledger export uses the zebra format.', { created_at: daysAgo(300) });
    store.db.transaction(() => Array.from({ length: 3500 }, (_, i) => add(`ledger export run ${i + 100}`)));
    expect(given('ledger export zebra')[0]).toContain('zebra format');
  });

  it('prefers the time that it names, and can ask by time alone', () => {
    const { store, turn, given } = memory();
    turn('old', 90, 'tune the cache', 'The cache now holds ten entries.');
    turn(
      'week',
      7,
      'tune the cache',
      'The cache holds forty entries, after much measuring of sizes and rates.',
    );
    turn('new', 0.01, 'tune the cache', 'The cache holds sixty entries.');
    expect(searchFrames(store, 'cache entries 3 months ago', { project, limit: 1 })[0].frame.session).toBe(
      'old',
    );
    expect(given('what did we do last week?').join()).toContain('forty');
  });
});

it.each([
  ['in May', '2026-05-15', '2026-06-10'],
  ['in December', '2025-12-15', '2026-01-10'],
  ['on 3 March, 2024', '2024-03-03', '2024-03-20'],
  ['on March 3rd', '2026-03-03', '2025-03-03'],
  ['Yesterday', '2026-06-16', '2026-06-14'],
  ['last Friday', '2026-06-12', '2026-06-05'],
  ['two weeks ago', '2026-06-03', '2026-06-15'],
])('reads "%s" as a time that holds %s and not %s', (phrase, inside, outside) => {
  const period = periodIn(`what broke ${phrase}?`, new Date('2026-06-17T12:00'));
  const holds = (day: string) =>
    new Date(`${day}T12:00`) >= new Date(period?.from ?? '') &&
    new Date(`${day}T12:00`) <= new Date(period?.to ?? '');
  expect([holds(inside), holds(outside)]).toEqual([true, false]);
});

it('does not take "may" for a month', () => {
  expect(periodIn('this may break')).toBeUndefined();
});

it('takes this month\'s name after "last" for last year\'s', () => {
  expect(periodIn('what broke last June?', new Date('2026-06-17T12:00'))?.to).toMatch(/^2025/);
});

it('opens a session with the rules, where work left off, the inbox and the digest', () => {
  const { store, add, turn } = memory();
  add('Always use pnpm.', { kind: 'note', category: 'rule', project: null, created_at: daysAgo(400) });
  add('Never use tabs.', { kind: 'note', category: 'rule', status: 'proposed' });
  turn('earlier', 3, 'Add the login page.', 'The login page is in place.');
  turn('latest', 1, 'Migrate billing to cents.', 'Half of the billing tables are migrated.', ['db/0042.sql']);
  turn('latest', 0.5, 'ok', 'Done.', ['src/money.ts']);
  refreshDigest(store, project);
  expect(recall(store, '', { project }).map(({ section, text }) => `${section}: ${text}`)).toEqual([
    'rules: Always use pnpm.',
    'sessions: Migrate billing to cents.',
    'sessions: Half of the billing tables are migrated. Files changed: src/money.ts, db/0042.sql',
    expect.stringMatching(/^inbox: 1 proposed note/),
    expect.stringMatching(/^digest: In the last 7 days: 2 turns in 2 sessions/),
    'sessions: Add the login page.',
    'sessions: The login page is in place.',
  ]);
});

it('keeps one digest of the week, and remakes it without a forgotten turn', () => {
  const { store, turn } = memory();
  turn('long ago', 8, 'Old work.', 'The pelican shipped.');
  turn('a', 2, 'Name it.', 'The codename is heron.');
  const second = turn('b', 1, 'Pick a queue.', 'The queue is walrus.');
  const digests = () =>
    listFrames(store, { project, kind: 'digest', limit: 9 }).map(({ content }) =>
      content.match(/pelican|heron|walrus/g),
    );
  refreshDigest(store, project);
  refreshDigest(store, project);
  expect(digests()).toEqual([['walrus', 'heron']]);
  forgetFrames(store, [second.uid]);
  expect(digests()).toEqual([]);
  refreshDigest(store, project);
  expect(digests()).toEqual([['heron']]);
});

it('merges a rule that is said again, keeps its verdict, and keeps its opposite apart', () => {
  const { store, add } = memory();
  const policy = { learningExtraction: true, captureMode: 'durable', proposeLearnings: true } as const;
  function say(text: string) {
    const prompt = add(text, { kind: 'prompt' });
    return withItsNotes(makeFrame({ ...prompt, project }), policy)
      .slice(1)
      .map((note) => saveCaptured(store, note).id ?? 0)[0];
  }
  const id = say('Always use pnpm.');
  reviewNote(store, id, 'rejected', 'tester');
  expect(say('From now on, always use pnpm in this repo!')).toBe(id);
  expect(say('Never use pnpm.')).not.toBe(id);
  expect(listFrames(store, { project, kind: 'note', limit: 9 })).toMatchObject([
    { status: 'proposed' },
    { status: 'rejected', reviewed_by: 'tester', sources: [expect.any(String)] },
  ]);
});

it.each([
  ['Always run lint before tests.', 'Always run lint after tests.'],
  ['Always use C++ for plugins.', 'Always use C# for plugins.'],
])('keeps "%s" and its correction "%s" as two notes', (first, second) => {
  const { store, add } = memory();
  const note = (content: string) => makeFrame({ content, tool: 'codex', project, parent: add(content).uid });
  expect([first, second].map((text) => saveCaptured(store, note(text)).outcome)).toEqual(['added', 'added']);
});

it('keeps a remembered note when the turn that first said it is forgotten', () => {
  const { store, add } = memory();
  const prompt = add('Always sign commits.', { kind: 'prompt' });
  add(prompt.content, { kind: 'note', parent: prompt.uid });
  remember(store, { content: prompt.content, tool: 'cli', project });
  expect(forgetFrames(store, [prompt.uid]).ids).toEqual([prompt.id]);
});

it('does not give a rejected note back through the turn that it came from', () => {
  const { store, add, given } = memory();
  const prompt = add('Set up linting. Always use wombat for linting.', { kind: 'prompt' });
  reviewNote(
    store,
    add('Always use wombat for linting.', { kind: 'note', parent: prompt.uid }).id,
    'rejected',
    'tester',
  );
  expect(given('wombat linting')).toEqual(['Set up linting.']);
});

it("gives the turn that a prompt is about and the outcome of its go-ahead, not that session's other turns", () => {
  const { turn, given } = memory();
  turn('a', 5, 'Export the report as CSV.', 'The report now has a CSV button.');
  turn('a', 4, 'Which port should the gateway get?', 'I suggest port 8443.');
  turn('a', 3, 'yes, do it', 'It is set in compose.yaml.');
  turn('a', 2, 'Use npm.', 'OK, I will use npm.');
  expect(given('gateway port').sort()).toEqual(['I suggest port 8443.', 'It is set in compose.yaml.']);
});

it.each([
  [
    'Die Datenbank ist nicht das Problem für die Suche',
    'Schreib ein Gedicht für die Oma, das ist nicht schwer',
  ],
  ['我们需要修改数据库', '我们需要写一首诗'],
  ['デプロイはどうしますか', '天気はどうしますか？'],
])('does not take the grammar of "%s" for a topic', (stored, unrelated) => {
  const { add, given } = memory();
  add(stored);
  expect([given(unrelated), given(stored)]).toEqual([[], [stored]]);
});

it('gives nothing for a chore that has been asked for many times', () => {
  const { turn, given } = memory();
  for (let i = 0; i < 6; i++) turn(`s${i}`, 9 - i, 'commit and push', `Committed and pushed as abc12${i}.`);
  expect(given('commit and push')).toEqual([]);
});

it('gives nothing for an order to tidy up, unless it names a topic or asks about the past', () => {
  const { turn, given } = memory();
  const reply = 'Removed the unused imports and fixed a typo in the invoice exporter.';
  turn('a', 3, 'Finish the task.', reply);
  expect([given('remove the unused imports'), given('fix the typo')]).toEqual([[], []]);
  expect(given('remove the unused imports from the invoice exporter')).toContain(reply);
  expect(given('which unused imports did we remove?')).toContain(reply);
});

it('opens with the last real reply rather than a pleasantry, and marks a request that got none', () => {
  const { store, add, turn } = memory();
  turn('a', 3, 'Add paging.', 'Paging is in.');
  turn('a', 2, 'thanks', "You're welcome! Let me know if you need anything else.");
  add('Now migrate the admin panel.', { kind: 'prompt', session: 'a', created_at: daysAgo(1) });
  expect(recall(store, '', { project }).map(({ text }) => text)).toEqual([
    'Add paging.',
    'Paging is in.',
    'Now migrate the admin panel. (No reply to this was saved.)',
  ]);
});

it('does not let copies of one text take every line', () => {
  const { add, given } = memory();
  add(
    'The tapir exporter is slow because of its zebra buffer, which nobody has had the time to look at so far.',
  );
  for (let i = 0; i < 8; i++) add('The tapir exporter has a zebra buffer.', { session: `s${i}` });
  expect(given('tapir exporter zebra buffer')).toHaveLength(2);
});
