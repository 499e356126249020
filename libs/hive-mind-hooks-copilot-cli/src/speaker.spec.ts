import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describeHostStarts, fixturesIn, installedIn, RULE, scratchHome } from '@waggle/hive-mind-testing';
import { copilotCliTool } from './index.js';

const fixture = fixturesIn(new URL('../fixtures', import.meta.url));
const transcript = readFileSync(
  fileURLToPath(new URL('../fixtures/transcript.subagent.jsonl', import.meta.url).href),
  'utf8',
);

it("neither stores a subagent's task and answer nor gives it memory", async () => {
  const { box, send, turn } = await installedIn(scratchHome(), copilotCliTool);
  await turn({ prompt: 'Where are the login tests?', reply: 'The login tests are in walrus/.' });
  const before = box.contents();
  const where = { cwd: box.folder('project'), transcriptPath: box.write('events.jsonl', transcript) };
  const { stdout } = await send('user-prompt-submit', {
    ...fixture('userPromptSubmitted.subagent'),
    ...where,
  });
  await send('stop', { ...fixture('agentStop.subagent'), ...where });
  expect(stdout).toBe('');
  expect(box.contents()).toEqual(before);
});

it("stores the parent's reply, though a subagent in the background has written after it", async () => {
  const { box, send } = await installedIn(scratchHome(), copilotCliTool);
  const lines = transcript.trim().split('\n');
  const isSubagents = (line: string): boolean => 'agentId' in JSON.parse(line);
  const reordered = [...lines.filter((line) => !isSubagents(line)), ...lines.filter(isSubagents)];
  const { input } = JSON.parse(lines.at(-1) ?? '').data;
  await send('user-prompt-submit', { ...input, prompt: 'Have a subagent find who calls total.' });
  await send('stop', { ...input, transcriptPath: box.write('events.jsonl', reordered.join('\n')) });
  expect(box.contents()).toEqual(['Have a subagent find who calls total.', 'Only test.js calls total().']);
});

it.each([
  [
    "autopilot's nudge",
    'You have not yet marked the task as complete using the task_complete tool. Never stop early.',
  ],
  [
    'a notification',
    '<system_notification>\nAgent "look" (explore) has finished processing and is now idle.\n</system_notification>',
  ],
])('stores the answer to %s, but not as a prompt of yours', async (_, prompt) => {
  const { box, turn } = await installedIn(scratchHome(), copilotCliTool);
  await turn({ prompt, reply: 'The tests pass now.' });
  expect(box.contents()).toEqual(['The tests pass now.']);
});

it.each([
  [
    '/check src',
    `The user explicitly invoked the "/check" skill. Follow its instructions now.\n\n<skill-context name="check">\n${RULE}\n\nARGUMENTS: src\n</skill-context>`,
  ],
  [
    '/review the api',
    `The user has requested a code review via the /review command. ${RULE}\n\nAdditional instructions: the api`,
  ],
  ['/init', `Analyze this codebase and create a .github/copilot-instructions.md file. ${RULE}`],
  ['/fleet do it', `You are now in fleet mode. ${RULE}\n\nUser request: do it`],
  [
    '/plan a cache',
    `[[PLAN]] I want to create an implementation plan. Please:\n${RULE}\n\nMy request: a cache`,
  ],
])('stores `%s` as it was typed, and makes no rule of its template', async (typed, prompt) => {
  const { box, send } = await installedIn(scratchHome(), copilotCliTool);
  await send('user-prompt-submit', { ...fixture('userPromptSubmitted'), prompt });
  expect(box.frames()).toMatchObject([{ content: typed, facts: { speaker: 'template' } }]);
});

describeHostStarts(copilotCliTool, [
  ['copilot', 'accepted'],
  ['copilot -p Go', 'proposed'],
  ['copilot', 'proposed', '/dev/null'],
  ['copilot --acp', 'accepted', '/dev/null'],
]);
