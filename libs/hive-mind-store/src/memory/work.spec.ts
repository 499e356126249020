import { makeFrame } from '@waggle/hive-mind-shim-core';
import { listFrames } from '../db/read.js';
import { searchFrames } from '../search/search.js';
import { daysAgo, project } from '../store.support.js';
import { saveCaptured } from './capture.js';
import { forgetFrames, forgetValue } from './forget.js';
import { recall } from './recall.js';
import { memory } from './recall.support.js';

const OSSL = 'Error: error:0308010C:digital envelope routines::unsupported at /app/build.js:12:3';
const PASTED =
  'again:\nError: error:0308010C:digital envelope routines::unsupported at /srv/x/webpack.js:99:1\n    at hash (node:crypto)';
const failed = (line: string, error = OSSL) => ({ line, failed: true, error });

function afterRunning(...turns: object[][]) {
  const kit = memory();
  const frames = turns.map((commands, i) =>
    kit.add('Done.', { session: 'a', created_at: daysAgo(5 - i), facts: { commands } as never }),
  );
  const fixes = (prompt = PASTED) =>
    recall(kit.store, prompt, { project })
      .filter(({ label }) => label === 'fix')
      .map(({ text }) => text);
  return { ...kit, frames, fixes };
}

describe('an error that was fixed', () => {
  it.each([
    [
      'a variable',
      [[failed('npm run build'), { line: 'NODE_OPTIONS=--openssl-legacy-provider npm run build' }]],
      /passed as `NODE_OPTIONS=--openssl-legacy/,
    ],
    [
      'a flag',
      [[failed('npm run build'), { line: 'npm run build --legacy 2>&1 | tail' }]],
      /passed as `npm run build --legacy/,
    ],
    [
      'a command',
      [[failed('make'), { line: 'cat Makefile' }, { line: 'nvm use 16' }, { line: 'make' }]],
      /passed after running `nvm use 16`\.$/,
    ],
    ["a make's variable", [[failed('make all'), { line: 'make all CC=gcc --jobs 1' }]], /CC=gcc/],
    [
      'an edit',
      [[failed('make'), { line: 'make', edited: ['webpack.config.js'] }]],
      /after changes to webpack\.config\.js/,
    ],
    ['a later turn', [[failed('make')], [{ line: 'ls' }], [{ line: 'LEGACY=1 make' }]], /LEGACY=1 make/],
    [
      'the last attempt',
      [[failed('make'), { line: 'npm i' }, failed('make'), { line: 'npm ci' }, { line: 'make' }]],
      /after running `npm ci`\.$/,
    ],
    [
      "a test's setting",
      [[failed('npm test'), { line: 'npm test', edited: ['jest.config.js'] }]],
      /jest\.config\.js/,
    ],
  ])('by %s gets that back, whatever its paths and line numbers', (_what, turns, fix) => {
    expect(afterRunning(...turns).fixes()).toEqual([expect.stringMatching(fix)]);
  });

  it.each([
    ['it passed by itself', [failed('make'), { line: 'make' }], PASTED],
    ['only another command passed', [failed('npm run build'), { line: 'X=1 npm run lint' }], PASTED],
    ['its next run was stopped', [failed('make'), { line: 'X=1 make', unfinished: true }], PASTED],
    [
      'the error is another',
      [failed('make'), { line: 'X=1 make' }],
      'Error: error:0308010C:digital signature has expired',
    ],
    [
      'a test went from red to green',
      [failed('npm test', 'FAIL cart total: expected 15, got 5'), { line: 'npm test', edited: ['cart.js'] }],
      'FAIL cart total: expected 15, got 5',
    ],
  ])('gets nothing if %s', (_what, commands, prompt) => {
    expect(afterRunning(commands).fixes(prompt)).toEqual([]);
  });

  it('is found in another project only on request, and is labelled', () => {
    const { store } = afterRunning([failed('make'), { line: 'X=1 make' }]);
    const from = (fixesFrom?: 'all') =>
      recall(store, PASTED, { project: { key: 'other' }, fixesFrom }).map((hit) => hit.from);
    expect([from(), from('all')]).toEqual([[], ['acme/api']]);
  });

  it('can be searched for, and goes with its turn or with a leaked value', () => {
    const { store, frames, fixes } = afterRunning([failed('make'), { line: 'make --site walrus9000x' }]);
    expect(searchFrames(store, 'envelope routines', { project, limit: 5 })).toHaveLength(1);
    forgetValue(store, 'walrus9000x');
    expect(fixes()).toEqual([expect.stringContaining('--site [redacted]')]);
    forgetFrames(
      store,
      frames.map(({ uid }) => uid),
    );
    expect(fixes()).toEqual([]);
  });
});

it('says of a failed command in a match that it passed later', () => {
  const { given } = afterRunning([failed('make walrus', 'FAIL walrus: 5'), { line: 'make walrus' }]);
  expect(given('walrus').join()).toContain('passed later, but first failed: FAIL walrus');
});

it('takes a short request that ends on "it" for the task', () => {
  const { turn, add, given } = memory();
  turn('a', 3, 'Rename the shop.', 'Renamed.');
  turn('a', 2, 'The cart total is wrong. Fix it.', 'Shall I round up or down?');
  add('go with the second one', { kind: 'prompt', session: 'a', created_at: daysAgo(1) });
  expect(given('')).toContain('The cart total is wrong. Fix it.');
});

describe('the brief', () => {
  const steps = (state: string) => [
    { step: 'Write the table', state: 'done' },
    { step: 'Wire the checkout', state },
  ];
  function cutOff() {
    const kit = memory();
    const say = (session: string, age: number, content: string, rest: object = {}) =>
      kit.add(content, { kind: 'prompt', session, created_at: daysAgo(age), ...rest });
    kit.turn('a', 3, 'Add discount codes to the checkout.', 'Shall I keep them in a table?');
    say('a', 2, 'yes, do that', {
      files: ['discount.js'],
      facts: {
        ending: 'limit',
        steps: steps('doing'),
        commands: [failed('npm test', 'FAIL codes: expected 9, got 10')],
      },
    });
    return { ...kit, say, brief: () => kit.given('').join('\n') };
  }

  it('has the task and not only its "yes", what is done and not, the failing command, the files and the ending', () => {
    expect(cutOff().brief()).toMatch(
      /^Add discount codes.*limit 2 days ago.*Done: Write the table\. Not done: Wire the checkout \(in progress\).*`npm test`.*expected 9, got 10.*discount\.js$/s,
    );
  });

  it('keeps the task through a "continue" that is cut off too, and drops what that one has finished', () => {
    const { say, add, brief } = cutOff();
    const { uid } = say('b', 1, 'continue', { facts: { ending: 'cut' } });
    expect(brief()).toMatch(/Add discount codes.*was cut off.*Not done: Wire.*npm test/s);
    add('Codes work now.', {
      session: 'b',
      parent: uid,
      created_at: daysAgo(0.5),
      facts: { steps: steps('done'), commands: [{ line: 'npm test' }] } as never,
    });
    expect(brief()).toMatch(/Add discount codes.*Codes work now/s);
    expect(brief()).not.toMatch(/Not done|failing|limit|cut off/);
  });
});

it.each([
  ['I backfilled the archived invoices.', 'archived'],
  ['I will backfill the archived invoices next.', 'accepted'],
  ['Backfilling the archived invoices still fails.', 'accepted'],
  ['I renamed the invoices page.', 'accepted'],
])('leaves an open loop, after "%s", %s', (content, status) => {
  const { store, add } = memory();
  add('TODO: backfill the archived invoices.', {
    kind: 'note',
    category: 'open-loop',
    created_at: daysAgo(1),
  });
  saveCaptured(store, makeFrame({ content, kind: 'reply', tool: 'codex', project }));
  expect(listFrames(store, { project, kind: 'note', limit: 9 })).toMatchObject([{ status }]);
});

it("gives a prompt that names a file the gotchas of the turns that changed it, and not a namesake's", () => {
  const { add, given } = memory();
  for (const [file, content] of [
    ['src/cart/index.ts', 'Totals round twice.'],
    ['src/user/index.ts', 'Names are unique.'],
  ])
    add(content ?? '', {
      kind: 'note',
      category: 'gotcha',
      parent: add('Done.', { files: [file ?? ''] }).uid,
    });
  expect(given('tidy up cart/index.ts')).toEqual(['Totals round twice.']);
});
