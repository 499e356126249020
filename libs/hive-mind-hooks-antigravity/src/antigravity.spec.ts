import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { installTool, machineOf, verifyTool } from '@waggle/hive-mind-hooks-core';
import { isDetected } from '@waggle/hive-mind-hooks-core/internal';
import { cliUser, eventually, installedIn, type ScratchHome, scratchHome } from '@waggle/hive-mind-testing';
import { antigravityTool as tool } from './index.js';

const STATE = '.gemini/antigravity-cli';
const [PROMPT, REPLY] = ['The cart total test fails. Fix it.', 'Fixed: total() ignored the quantity.'];
const STEPS = readFileSync(
  fileURLToPath(new URL('../fixtures/transcript_full.jsonl', import.meta.url).href),
  'utf8',
)
  .trim()
  .split('\n');

const putSteps = (box: ScratchHome, steps: string[], session = 'one'): string =>
  box.write(
    `${STATE}/brain/${session}/.system_generated/logs/transcript_full.jsonl`,
    `${steps.join('\n').replaceAll('/home/dev', box.home)}\n`,
  );

async function conversation() {
  const { box, send } = await installedIn(scratchHome(), tool);
  const fire = (event: 'user-prompt-submit' | 'stop', steps: string[], fields: object) =>
    send(event, {
      conversationId: 'one',
      workspacePaths: [box.repository('shop')],
      transcriptPath: putSteps(box, steps),
      ...fields,
    });
  return { box, fire };
}

it.each([
  ['is sent the prompt', { lastUserInput: PROMPT }, 0],
  ['must read it', {}, 1],
])('stores a turn of several requests once, with its work, when the hook %s', async (_, fields, written) => {
  const { box, fire } = await conversation();
  await fire('user-prompt-submit', STEPS.slice(0, written), { ...fields, invocationNum: 0 });
  await fire('user-prompt-submit', STEPS.slice(0, 4), { ...fields, invocationNum: 1 });
  await fire('stop', STEPS, { terminationReason: 'NO_TOOL_CALL', error: '' });
  const woken = [...STEPS, '{"step_index":7,"type":"SYSTEM_MESSAGE","content":"A task has finished."}'];
  await fire('user-prompt-submit', woken, { ...fields, invocationNum: 0 });
  expect(box.frames()).toMatchObject([
    { content: PROMPT },
    {
      content: REPLY,
      files: ['cart.js'],
      facts: { commands: [{ line: 'node test.js', error: 'FAIL cart total: expected 15, got 5' }] },
    },
  ]);
});

it('keeps the work of a turn that ends on an error, and takes no remark for its reply', async () => {
  const { box, fire } = await conversation();
  await fire('user-prompt-submit', STEPS.slice(0, 1), { invocationNum: 0 });
  await fire('stop', STEPS.slice(0, 4), { terminationReason: 'ERROR', error: 'quota exhausted' });
  expect(box.frames()).toMatchObject([
    { content: PROMPT, facts: { ending: 'limit', commands: [{ line: 'node test.js' }] } },
  ]);
});

it('hands the work of a turn that was killed to the next session', async () => {
  const { box, fire } = await conversation();
  await fire('user-prompt-submit', STEPS.slice(0, 1), { invocationNum: 0 });
  const next = { conversationId: 'two', transcriptPath: '', lastUserInput: 'continue', invocationNum: 0 };
  await fire('user-prompt-submit', STEPS.slice(0, 4), next);
  await eventually(() => expect(box.frames()[0]?.facts?.commands).toMatchObject([{ line: 'node test.js' }]));
});

it('imports each conversation once, into the folder that the log of prompts names', async () => {
  const { box, ok } = cliUser();
  const workspace = box.repository('shop', 'git@github.com:acme/shop');
  const entry = { display: PROMPT, timestamp: Date.parse('2026-01-05T09:59:58Z'), workspace };
  box.write(`${STATE}/history.jsonl`, `${JSON.stringify(entry)}\n`);
  box.write(putSteps(box, STEPS).replace('_full', ''), STEPS.join('\n').replace('Fixed', 'Shortened'));
  await ok('import');
  await ok('import');
  const turn = { tool: 'antigravity', session: 'one', project: 'github.com/acme/shop' };
  expect(box.frames()).toMatchObject([
    { ...turn, content: PROMPT },
    { ...turn, content: REPLY, files: ['cart.js'] },
  ]);
});

it("is detected by its own folder, leaves the user's named hooks alone, and fails verify when turned off", async () => {
  const box = scratchHome();
  const machine = machineOf(box.env);
  const lint = { Stop: [{ command: 'echo mine' }] };
  box.write('.gemini/config/hooks.json', JSON.stringify({ lint, 'hive-mind': { enabled: false } }));
  expect(isDetected(tool, machine)).toBe(false);
  box.folder(STATE);
  expect(isDetected(tool, machine)).toBe(true);
  await installTool(tool, machine);
  expect(JSON.parse(box.read('.gemini/config/hooks.json')).lint).toEqual(lint);
  expect((await verifyTool(tool, machine)).checks.filter(({ level }) => level === 'fail')).toMatchObject([
    { detail: expect.stringContaining('hive-mind.enabled') },
  ]);
});

it('leaves no empty .gemini behind when it and Gemini CLI are uninstalled in the order of their install', async () => {
  const { box, ok } = cliUser();
  await ok('install', 'antigravity', 'gemini-cli');
  await ok('uninstall', 'antigravity', 'gemini-cli');
  expect(Object.keys(box.snapshot()).filter((path) => path.startsWith('.gemini'))).toEqual([]);
});
