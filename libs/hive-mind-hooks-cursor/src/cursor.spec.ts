import { hookCommandFor, machineOf, verifyTool } from '@waggle/hive-mind-hooks-core';
import {
  describeHostStarts,
  fixturesIn,
  installedIn,
  type ScratchHome,
  scratchHome,
} from '@waggle/hive-mind-testing';
import { cursorTool } from './index.js';

const fixture = fixturesIn(new URL('../fixtures', import.meta.url));

function stopWith(box: ScratchHome, ...turns: [string, string][]) {
  const line = (role: string, text: string) =>
    JSON.stringify({ role, message: { content: [{ type: 'text', text }] } });
  const lines = turns.flatMap(([prompt, reply]) => [
    line('user', `<user_query>\n${prompt}\n</user_query>`),
    line('assistant', 'Let me look.'),
    line('assistant', reply),
    '{"type":"turn_ended"}',
  ]);
  return { ...fixture('stop'), transcript_path: box.write('transcript.jsonl', lines.join('\n')) };
}

const PROMPT = 'Which database do we use?';

it('writes flat entries under a version, with the reply hook at stop too', async () => {
  const { box, command } = await installedIn(scratchHome(), cursorTool);
  const entries = [{ type: 'command', command: command('stop'), timeout: 5 }];
  expect(JSON.parse(box.read('.cursor/hooks.json'))).toMatchObject({
    version: 1,
    hooks: { afterAgentResponse: entries, stop: entries },
  });
});

it("takes the reply from the transcript only when it has not arrived, and never an earlier turn's", async () => {
  const { box, send } = await installedIn(scratchHome(), cursorTool);
  await send('user-prompt-submit', fixture('beforeSubmitPrompt'));
  await send('stop', stopWith(box, ['Earlier?', 'reply one']));
  await send('stop', { ...fixture('stop'), transcript_path: null });
  expect(box.contents()).toEqual([PROMPT]);

  await send('stop', stopWith(box, ['Earlier?', 'reply one'], [PROMPT, 'reply two\n\n[REDACTED]']));
  expect(box.contents()).toEqual([PROMPT, 'reply two']);

  await send('stop', fixture('afterAgentResponse'));
  await send('stop', stopWith(box, [PROMPT, 'reply two']));
  expect(box.contents()).toEqual([PROMPT, 'We use SQLite in WAL mode.']);
  expect(box.filesHolding('user@example.com')).toEqual([]);
});

it('gives the brief with the first prompt too, since Cursor can drop what sessionStart says', async () => {
  const { turn, play } = await installedIn(scratchHome(), cursorTool);
  await turn({ prompt: 'Pick a queue.', reply: 'We chose the walrus queue.' });
  const started = await play('session-start', { session: 'later' });
  expect(JSON.parse(started.stdout)).toEqual({ additional_context: expect.stringContaining('walrus') });
  expect((await turn({ session: 'later', prompt: 'Hello there' })).stdout).toContain('walrus');
  expect((await turn({ session: 'later', prompt: 'Hello again' })).stdout).not.toContain('walrus');
});

it('keeps a chat with no folder open out of every project', async () => {
  const { box, send } = await installedIn(scratchHome(), cursorTool);
  await send('user-prompt-submit', { ...fixture('beforeSubmitPrompt'), workspace_roots: [] });
  expect(box.frames()).toMatchObject([{ project: 'cursor:no-folder' }]);
});

it("fails verify when an entry of the user's makes Cursor reject the file", async () => {
  const box = scratchHome();
  box.write('.cursor/hooks.json', '{"hooks":{"PreToolUse":[{"hooks":[]}]}}');
  await installedIn(box, cursorTool);
  const { checks } = await verifyTool(cursorTool, machineOf(box.env));
  expect(checks.filter(({ level }) => level === 'fail').map(({ detail }) => detail)).toEqual([
    expect.stringContaining('is not one of its events'),
    expect.stringContaining('is not a list of'),
  ]);
});

it('reads Windows roots, and gives PowerShell a command that it can call', () => {
  expect(cursorTool.adapter.extractCwd(fixture('beforeSubmitPrompt.windows'), {})).toBe(
    'C:/Users/user/project',
  );
  expect(hookCommandFor(cursorTool, 'stop', { platform: 'win32', dataDir: "C:\\Tool Box\\it's" })).toBe(
    "& 'C:\\Tool Box\\it''s\\runtime\\cursor\\launch.cmd' stop '@hive-mind/cursor-hooks'",
  );
});

it("stores nothing of a subagent's turn", async () => {
  const { box, send } = await installedIn(scratchHome(), cursorTool);
  const transcript_path = box.write('agent-transcripts/parent/subagents/child.jsonl', '');
  await send('user-prompt-submit', { ...fixture('beforeSubmitPrompt'), transcript_path });
  await send('stop', { ...fixture('afterAgentResponse'), transcript_path });
  expect(box.frames()).toEqual([]);
});

describeHostStarts(cursorTool, [
  ['cursor-agent', 'accepted'],
  ['cursor-agent -p Go', 'proposed'],
  ['agent --print Go', 'proposed'],
]);

it('takes the last words of a turn that was stopped for no reply', async () => {
  const { box, send } = await installedIn(scratchHome(), cursorTool);
  await send('user-prompt-submit', fixture('beforeSubmitPrompt'));
  await send('stop', { ...stopWith(box, [PROMPT, 'We use']), status: 'aborted' });
  expect(box.frames()).toMatchObject([{ content: PROMPT, facts: { ending: 'interrupted' } }]);
});
