import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { turnsOf } from '@waggle/hive-mind-hooks-core';
import { cliUser, RULE, ruleStatuses } from '@waggle/hive-mind-testing';
import { readTask } from './tasks.js';

const [FIXED, OVER_QUOTA, IN_TERMINAL] = ['1798608985822', '1798609155432', '1798609165316'];
const DATA = '.cline/data';
const FIRST_TASK = [
  'The cart total test fails. Fix it.',
  'The total subtracted. It adds now, and the test passes.',
  'Now write that down in a note.',
  'I wrote NOTES.md.',
];

const fileOf = (task: string): string => `tasks/${task}/ui_messages.json`;
const fixture = (path: string): string =>
  readFileSync(fileURLToPath(new URL(`../fixtures/${path}`, import.meta.url).href), 'utf8');
const recorded = (task: string): unknown[] => JSON.parse(fixture(fileOf(task)));

const message = (type: 'say' | 'ask', kind: string, text: string | object = '') => ({
  ts: 1798609300000,
  type,
  [type]: kind,
  text: typeof text === 'string' ? text : JSON.stringify(text),
});
const read = (messages: unknown[], handovers = new Set<string>()) =>
  turnsOf(readTask({ session: 's', speaker: 'typed', cwd: '/home/dev/listed', handovers }), messages);

function userWith(tasks: string[], folder = DATA) {
  const user = cliUser();
  user.box.repository('shop', 'git@github.com:acme/shop');
  for (const path of ['state/taskHistory.json', ...tasks.map(fileOf)])
    user.box.write(`${folder}/${path}`, fixture(path).replaceAll('/home/dev', user.box.home));
  return user;
}

it('reads the work of each turn in the folder where it ran, without the edit that failed', () => {
  expect(read(recorded(FIXED))).toMatchObject([
    {
      where: { cwd: '/home/dev/shop' },
      ending: 'done',
      files: ['/home/dev/shop/cart.js'],
      commands: [
        { line: 'node test.js', failed: true, error: 'Error: total is wrong' },
        { line: 'node test.js' },
      ],
    },
    { ending: 'done', files: ['/home/dev/shop/NOTES.md'] },
  ]);
});

it('takes no remark for the answer of a task that ran out of quota', () => {
  expect(read(recorded(OVER_QUOTA))).toMatchObject([{ ending: 'limit', answers: [] }]);
});

it('tells the answer to a question from a new prompt, and keeps a workflow as typed', () => {
  expect(read(recorded(IN_TERMINAL))).toMatchObject([
    {
      asides: [{ question: 'Which package manager?', text: 'The one I named.' }],
      answers: [{ text: 'Noted: pnpm.' }],
    },
    { speaker: 'template', prompt: { text: '/check.md src' } },
    { speaker: 'typed', prompt: { text: 'Thanks.' } },
  ]);
});

it('counts work that was allowed, and not work that was refused', () => {
  const [turn] = read([
    message('say', 'text', 'Tidy up.'),
    message('ask', 'tool', { tool: 'editedExistingFile', path: 'a.js' }),
    message('say', 'api_req_started', { request: 'The user denied this operation.' }),
    message('ask', 'command', 'makeREQ_APP'),
    message('say', 'api_req_started', {
      request: "[execute_command for 'make'] Result:\nCommand failed with exit code 2.",
    }),
  ]);
  expect(turn).toMatchObject({ files: [], commands: [{ line: 'make', failed: true, error: 'exit code 2' }] });
});

it("does not take the model's handover to a new task for the user's words", () => {
  const handovers = new Set<string>();
  read([message('say', 'task', 'Go on.'), message('ask', 'new_task', RULE)], handovers);
  expect(read([message('say', 'task', RULE)], handovers)).toMatchObject([{ speaker: 'host' }]);
});

it('imports tasks into their project, and adds nothing the second time', async () => {
  const { box, ok, json } = userWith([FIXED, OVER_QUOTA]);
  await ok('import');
  expect(await json('import')).toMatchObject({ added: 0 });
  expect(box.frames()).toMatchObject(
    [...FIRST_TASK, 'Add a discount to the cart.'].map((content) => ({
      content,
      tool: 'cline',
      project: 'github.com/acme/shop',
    })),
  );
});

const EDITORS =
  { darwin: 'Library/Application Support', win32: 'AppData/Roaming' }[process.platform as string] ??
  '.config';

it.each([
  ['the CLI', 'proposed', DATA],
  ['VS Code', 'accepted', `${EDITORS}/Code/User/globalStorage/saoudrizwan.claude-dev`],
  ['Cursor', 'accepted', `${EDITORS}/Cursor/User/globalStorage/saoudrizwan.claude-dev`],
])('leaves a rule from %s %s', async (_host, status, folder) => {
  const { box, ok } = userWith([IN_TERMINAL], folder);
  await ok('import', 'cline');
  expect(ruleStatuses(box)).toEqual([status]);
});

it('names a damaged task and one without a folder, and imports the rest', async () => {
  const { box, run } = userWith([FIXED]);
  box.write(`${DATA}/${fileOf('1')}`, '[{"ts":');
  box.write(`${DATA}/${fileOf('2')}`, JSON.stringify([message('say', 'task', 'Where am I?')]));
  const { stdout, stderr } = await run(['import']);
  expect(stdout + stderr).toMatch(
    /session 1: its ui_messages.json[^]*session 2: it does not say which folder/,
  );
  expect(box.contents()).toEqual(FIRST_TASK);
});

it('stores nothing twice of a task that went on as a session', async () => {
  const { box, ok } = userWith([FIXED]);
  const [task, session] = [`${DATA}/${fileOf(FIXED)}`, `${DATA}/sessions/${FIXED}/${FIXED}`];
  const before: unknown[] = JSON.parse(box.read(task));
  box.write(task, JSON.stringify([...before, message('say', 'user_feedback', 'One more thing.')]));
  box.write(
    `${DATA}/tasks/${FIXED}/sdk_writeback.json`,
    JSON.stringify({ baseUiMessageCount: before.length, writtenUiMessageCount: before.length + 1 }),
  );
  box.write(`${session}.json`, JSON.stringify({ session_id: FIXED, cwd: box.folder('shop') }));
  const messages = [
    `<task>\n${FIRST_TASK[0]}\n</task>`,
    '<user_input mode="act">One more thing.</user_input>',
  ].map((content, index) => ({ id: `m${index}`, role: 'user', ts: 1798700000000, content }));
  box.write(`${session}.messages.json`, JSON.stringify({ messages }));
  await ok('import');
  await ok('import');
  expect(box.contents()).toEqual([...FIRST_TASK, 'One more thing.']);
});
