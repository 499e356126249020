import { fileURLToPath } from 'node:url';
import { hookCommandFor, machineOf, verifyTool } from '@waggle/hive-mind-hooks-core';
import { fixturesIn, hookCallsOf, installedIn, putSample, scratchHome } from '@waggle/hive-mind-testing';
import { codec } from './codec.js';
import { qwenCodeTool } from './index.js';

const fixture = fixturesIn(new URL('../fixtures', import.meta.url));

it('stores what was typed and the files written, and is silent when the prompt event fires after a tool round', async () => {
  const { box, send } = await installedIn(scratchHome(), qwenCodeTool);
  const transcript_path = fileURLToPath(new URL('../fixtures/transcript.jsonl', import.meta.url).href);
  await send('user-prompt-submit', {
    ...fixture('UserPromptSubmit'),
    prompt: 'An expanded file.',
    submitted_prompt: 'Which queue?',
  });
  // Stored only now, so that the session has not been given it.
  const fact = 'The billing queue is called walrus.';
  await send('stop', { ...fixture('Stop'), session_id: 'another', last_assistant_message: fact });
  const again = await send('user-prompt-submit', fixture('UserPromptSubmit.tool-continuation'));
  await send('stop', { ...fixture('Stop'), transcript_path });
  expect(again.stdout).toBe('');
  expect(box.frames()).toMatchObject([
    { content: 'Which queue?' },
    { content: fact },
    { parent: box.frames()[0]?.uid, files: [expect.stringMatching(/note\.txt$/)] },
  ]);
  const typed = { ...fixture('UserPromptSubmit'), submitted_prompt: 'What is the billing queue called?' };
  expect((await send('user-prompt-submit', typed)).stdout).toContain('walrus');
});

it('fails verify when hooks are switched off', async () => {
  const box = scratchHome();
  box.write('.qwen/settings.json', '{"disableAllHooks":true}');
  await installedIn(box, qwenCodeTool);
  expect((await verifyTool(qwenCodeTool, machineOf(box.env))).checks).toContainEqual(
    expect.objectContaining({ level: 'fail', detail: expect.stringContaining('disableAllHooks') }),
  );
});

it.each([
  ['linux', {}],
  ['win32', { shell: 'powershell' }],
] as const)('on %s writes milliseconds, and pins the shell where it varies', (platform, shell) => {
  const command = hookCommandFor(qwenCodeTool, 'stop', { platform, dataDir: '/Tool Box' });
  const text = codec.register('', [{ lifecycle: 'stop', command, timeout: 5 }]);
  expect(JSON.parse(text).hooks.Stop).toEqual([
    { hooks: [{ type: 'command', command, timeout: 5000, ...shell }] },
  ]);
});

it.each([
  ['429', 'StopFailure', 'cut-short', { files: ['discount.js'], facts: { ending: 'limit' } }],
  [
    'escape',
    'PostToolUseFailure',
    'command-failed',
    { facts: { ending: 'interrupted', commands: [{ line: 'node import.js' }] } },
  ],
] as const)('saves the work of a turn that ends on %s, at %s', async (step, event, mishap, saved) => {
  const { box, send } = await installedIn(scratchHome(), qwenCodeTool);
  box.repository('shop');
  const calls = hookCallsOf(box, 'qwen-code/interactive').filter((call) => call.step === step);
  const next = step === '429' ? 'Run the slow import.' : 'Rename total to sum.';
  putSample(box, 'qwen-code/interactive', (text) =>
    text.slice(0, text.lastIndexOf('\n', text.indexOf(next))),
  );
  await send('user-prompt-submit', calls.find((call) => call.event === 'UserPromptSubmit')?.payload);
  await send(mishap, calls.find((call) => call.event === event)?.payload);
  expect(box.frames()).toMatchObject([saved]);
});
