import { renderMemoryBlock, summarizeTurn } from '@waggle/hive-mind-shim-core';
import fc from 'fast-check';
import { refreshDigest } from '../learn/digest.js';
import { daysAgo, project } from '../store.support.js';
import { recall } from './recall.js';
import { memory } from './recall.support.js';

const padding = (count: number, from = 0) =>
  Array.from({ length: count }, (_, i) => `Module ${from + i} reads its rows in the usual order.`).join(
    '\n\n',
  );

describe('a long reply', () => {
  it.each([
    [
      'table row, under its head',
      '| Service | Port |\n| --- | --- |\n| ledger | 7001 |\n| walrus | 7443 |',
      /\| Service \| Port \|.*\| walrus \| 7443 \|/,
    ],
    [
      'command',
      'To reset the walrus port:\n```sh\nwalrusctl reset --port 7443\n```',
      /walrusctl reset --port 7443/,
    ],
    ['line of code', '```ts\nconst WALRUS_PORT = 7443;\n```', /WALRUS_PORT = 7443/],
  ])('keeps the %s that holds the fact', (_kind, fact, shown) => {
    const { add, given } = memory();
    add(`${padding(60)}\n\n${fact}\n\n${padding(60, 60)}`);
    expect(given('which port does walrus use?')).toEqual([expect.stringMatching(shown)]);
  });

  it('keeps the line that names a file before the chatter around it', () => {
    const { add, given } = memory();
    const chatter = padding(20).replaceAll('\n\n', '\n- ');
    add(
      `## Walrus queue\n- ${chatter}\n- Its worker, with all that belongs to it, lives in src/jobs/drain.ts.`,
    );
    expect(given('where is the walrus queue?', { maxChars: 1100 }).join()).toContain('src/jobs/drain.ts');
  });

  it('says that it was cut, and the block says once how to get the rest', () => {
    const { store, add } = memory();
    const cut = [1, 2].map((n) =>
      add(`${padding(80, n * 100)}\n\nThe walrus queue number ${n} drains at night.`),
    );
    add('The walrus queue drains slowly.');
    const { text } = renderMemoryBlock(recall(store, 'walrus queue drains', { project }), 4000);
    const marked = [...text.matchAll(/#(\d+).*\[cut\]$/gm)].map(([, id]) => Number(id));
    expect(marked.sort()).toEqual(cut.map(({ id }) => id));
    expect(text.match(/hive-mind show/g)).toHaveLength(1);
  });

  it("has no bare list number, none of a host's fixed wording, and no sentence twice", () => {
    const { add, given } = memory();
    const shared = 'The walrus queue retries five times, a minute apart.';
    const steps = `1. ${'Drain the walrus queue before each deploy, '.repeat(5)}and wait. Then go on.\n2.\n3. ${shared}`;
    const footer =
      'If you need specific details from before exiting plan mode (like the walrus queue), read the transcript.';
    add(`Implement the following plan:\n\n${steps}\n\n${footer}`, { kind: 'prompt' });
    add(`${shared}\n\n${padding(10)}`);
    const text = given('walrus queue retries').join('\n');
    expect(text).not.toMatch(/\d\. (?:\d\.|…|$)|following plan|exiting plan mode/);
    expect(text.split(shared)).toHaveLength(2);
  });

  it('fits any limit, whatever it holds', () => {
    const part = fc.constantFrom(
      'walrus ',
      'queue. ',
      '\n',
      '\n- ',
      '\n```\n',
      '| a | b |\n',
      '## ',
      '❌ ',
      '設定。',
      'x'.repeat(400),
    );
    fc.assert(
      fc.property(
        fc.array(part, { maxLength: 80, size: 'max' }),
        fc.integer({ min: 600, max: 4000 }),
        (parts, maxChars) => {
          const { store, add } = memory();
          add(`The walrus queue.\n${parts.join('')}`);
          const hits = recall(store, 'walrus queue', { project, maxChars });
          expect(renderMemoryBlock(hits, maxChars).shown).toEqual(hits);
          store.close();
        },
      ),
      { seed: 13, numRuns: 40, endOnFailure: true },
    );
  });
});

describe.each([
  ['a cross in a checklist', '- ❌ refund rounding: off by a cent', 'off by a cent'],
  ['an open box', '- [ ] backfill the archive rows', 'backfill the archive'],
  ['a table row', '\n| Suite | Result |\n| --- | --- |\n| refunds | failed |', 'refunds | failed'],
  ["a runner's output", '\n```\nTests: 1 failed, 80 passed\n```', '1 failed'],
  ['a sentence', '\nI could not run the browser tests here.', 'could not run'],
  ['a list under a heading', '\n## Remaining\n- The archive rows', 'The archive rows'],
  ['a doubt', '\nHowever, the export times out on large accounts.', 'times out'],
  ['Japanese', '\n返金のテストはまだ失敗しています。', '失敗しています'],
])('bad news in %s', (_form, news, kept) => {
  const checks = Array.from(
    { length: 8 },
    (_, i) => `- ✅ ledger table ${i} was converted and its totals were compared`,
  );
  const reply = `The walrus migration is complete. All tests pass.\n\n${padding(12)}\n\n${checks.join('\n')}\n${news}\n\nIn summary, the change is complete.`;

  it('reaches the model in a match, the brief and the digest, also from a summary that lacks it', () => {
    const { store, add, given } = memory();
    const { id } = add(reply, { session: 'a', created_at: daysAgo(1) });
    store.db.run("UPDATE frames SET summary = 'The change is complete.' WHERE id = ?", id);
    const texts = [
      given('the walrus migration', { maxChars: 700 }).join(),
      given('').join(),
      refreshDigest(store, project)?.summary,
    ];
    expect(texts).toEqual(Array(3).fill(expect.stringContaining(kept)));
  });

  it('leaves no praise in the summary', () => {
    expect(summarizeTurn(reply)).not.toMatch(/is complete|tests pass/);
  });
});

it('does not take a failure that is over for bad news', () => {
  const reply = `Two tests were failing before this. No test fails now.\n\n${padding(12)}\n\nIn summary, the change is complete.`;
  expect(summarizeTurn(reply)).toContain('the change is complete');
});

describe('a decision', () => {
  const question = 'where do we keep the audit log?';
  function decided(later: string, reply = 'Done.', session = 'b') {
    const { turn, given } = memory();
    turn('a', 9, 'Pick a store for the audit log.', 'We chose MongoDB for the audit log.');
    turn(session, 3, later, reply);
    return given(question);
  }

  it.each([
    'drop Mongo, it keeps timing out',
    'ok we are moving off mongo',
    'Replace MongoDB with Postgres please',
    "let's use Postgres instead of Mongo",
    'Mongo is out. Too slow.',
    "we don't use mongo anymore",
    'rip out the mongo client',
    'Mongoはやめてください',
  ])('comes after "%s", and is marked', (later) => {
    const lines = decided(later, 'Everything now goes to Postgres.');
    expect(lines.slice(0, 3)).toEqual([
      later,
      'Everything now goes to Postgres.',
      expect.stringMatching(/chose MongoDB.*may overturn this/),
    ]);
  });

  it('comes after the next prompt that takes it back without naming it', () => {
    expect(decided('actually, scrap that, flat files will do', 'Done.', 'a')[0]).toContain('flat files');
  });

  it.each([
    "don't drop Mongo",
    'should we drop Mongo?',
    'remove the Mongo index on avatars',
    'drop Redis, it keeps timing out',
    'Mongo was slow today',
  ])('stands after "%s"', (later) => {
    expect(decided(later).join()).not.toMatch(/overturn/);
  });

  it('comes with the latest word when the reversal was reversed', () => {
    const { turn, given } = memory();
    turn('a', 9, 'Pick a store for the audit log.', 'We chose MongoDB for the audit log.');
    turn('b', 5, 'drop Mongo', 'Everything now goes to Postgres.');
    turn('c', 2, 'ditch Postgres too, it costs too much', 'It is all in SQLite now.');
    expect(given(question).join()).toMatch(/ditch Postgres.*SQLite.*Postgres\. \(#.*MongoDB/);
  });

  it('is not overturned by what came before it', () => {
    const { turn, given } = memory();
    turn('a', 9, 'drop Mongo from the prototype', 'Done.');
    turn('b', 3, 'Pick a store for the audit log.', 'We chose MongoDB for the audit log.');
    expect(given(question).join()).not.toMatch(/prototype|overturn/);
  });
});

it.each([
  [
    'explain the CAP theorem in simple terms',
    'In simple terms, the importer is a loop. The terms of use are simple too.',
  ],
  ['name the author of that novel series', 'File permissions are 0600, and auth tokens are serialized.'],
  [
    '¿puedes escribir un poema sobre el mar para la abuela?',
    'El índice para la búsqueda está sobre el disco, y no puedes moverlo.',
  ],
  ['напиши стих про море, это не сложно', 'Это не база данных, а индекс про поиск.'],
  [
    'おすすめのレストランを教えてください',
    'リストアのテストを追加してください。設定について教えてください。',
  ],
])('gives nothing to "%s" for its common words', (prompt, stored) => {
  const { add, given } = memory();
  add(stored);
  expect(given(prompt)).toEqual([]);
});

it("gives no other task's status to a chore, or to a prompt that names its task", () => {
  const { turn, given } = memory();
  turn('a', 3, 'work through the PR feedback', 'All the PR feedback is addressed and pushed.');
  turn('b', 2, 'update the worklog of task 011', 'The worklog is up to date.');
  expect([given('go through the PR feedback'), given('check the worklog of task 002')]).toEqual([[], []]);
  expect(given('check the worklog of task 011')).toContain('The worklog is up to date.');
});

it.each([
  ['can you review the changes in the local branch?', 'The changes in the local branch need work.'],
  ['look at https://github.com/acme/api/pull/88', 'https://github.com/acme/api/pull/71 can be merged.'],
  [
    'see https://gitlab.com/acme/api/-/merge_requests/412#note_7',
    'https://gitlab.com/acme/api/-/merge_requests/305 has no blockers.',
  ],
  ['look at https://github.com/vitejs/vite/issues/412', 'Issue #412 was a missing rounding step.'],
  ['/standup:todos', 'The standup has four todos.'],
  ['try with [redacted]', 'The bucket takes the key [redacted] today.'],
])('gives "%s" nothing that shares only its form', (prompt, stored) => {
  const { add, given } = memory();
  add(stored);
  expect(given(prompt)).toEqual([]);
});

it('finds the turn about the very pull request that a link names', () => {
  const { add, given } = memory();
  add('PR #412 broke the invoice export.');
  add('https://github.com/acme/api/pull/305 broke the invoice export too.');
  expect(given('why did https://github.com/acme/api/pull/412 break the invoice export?')).toEqual([
    'PR #412 broke the invoice export.',
  ]);
});

it('keeps the words that follow a link without a space', () => {
  const { add, given } = memory();
  add('登录超时重试失败是因为令牌过期。');
  expect(given('请看https://github.com/acme/api/pull/12，为什么登录超时重试失败？')).toHaveLength(1);
});

it("says so when a review's verdict was given on another branch", () => {
  const { add, given } = memory();
  add('The review of the walrus queue found no blockers.', { facts: { branch: 'retries' } });
  const on = (branch: string) => given('review the walrus queue', { checkout: { branch } }).join();
  expect(on('backoff')).toMatch(/no blockers\. \(On another branch, retries\.\)$/);
  expect(on('retries')).toMatch(/no blockers\.$/);
});

it('finds the sentence that answers a question in Japanese', () => {
  const { add, given } = memory();
  const other = (from: number) =>
    Array.from({ length: 90 }, (_, i) => `画面${from + i}の配色を少し明るく調整しました。`).join('');
  add(`${other(0)}請求書の締め日は毎月二十五日です。${other(90)}`);
  expect(given('請求書の締め日はいつでしたっけ？')).toEqual([expect.stringContaining('毎月二十五日')]);
});

it('ranks a reply that dwells on a word above one that mentions it', () => {
  const { add, given } = memory();
  add('Walrus holds jobs. Restart walrus when walrus stalls.', { created_at: daysAgo(2) });
  add('Walrus keeps the nightly queue.', { created_at: daysAgo(1) });
  expect(given('walrus')[0]).toContain('when walrus stalls');
});
