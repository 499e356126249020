import { appendFileSync } from 'node:fs';
import {
  cliUser,
  describeHostStarts,
  fixturesIn,
  installedIn,
  RULE,
  ruleStatuses,
  scratchHome,
} from '@waggle/hive-mind-testing';
import { geminiCliTool } from './index.js';

const fixture = fixturesIn(new URL('../fixtures', import.meta.url));
const TEMPLATE = 'Review the staged changes. Never modify any files. Always reply in JSON only.';
const MEMORY = '<hook_context>&lt;hive-mind-memory&gt;A note.&lt;/hive-mind-memory&gt;</hook_context>';

/** Keeps the host's order: a prompt reaches the transcript after BeforeAgent. */
async function session() {
  const { box, send } = await installedIn(scratchHome(), geminiCliTool);
  const transcript_path = box.write('session.jsonl', '');
  function record(content: string[], typed?: string): void {
    const line = {
      timestamp: new Date().toISOString(),
      type: 'user',
      content: content.map((text) => ({ text })),
      displayContent: typed && [{ text: typed }],
    };
    appendFileSync(transcript_path, `${JSON.stringify(line)}\n`);
  }
  const hear = (prompt: string) =>
    send('user-prompt-submit', { ...fixture('BeforeAgent'), transcript_path, prompt });
  return {
    box,
    record,
    hear,
    async begin(prompt: string, typed?: string) {
      await hear(prompt);
      record([prompt, MEMORY], typed ?? prompt);
    },
    end: (prompt: string, changes: object = {}) =>
      send('stop', { ...fixture('AfterAgent'), transcript_path, prompt, ...changes }),
    prompts: () =>
      box
        .frames()
        .filter(({ kind, status }) => kind === 'prompt' && status === 'accepted')
        .map(({ content, facts }) => [content, facts?.speaker]),
  };
}

it('stores a command as it was typed, and makes no rule of its template, during the turn or after', async () => {
  const { box, begin, end, prompts } = await session();
  await begin(TEMPLATE, '/review src');
  expect(ruleStatuses(box)).toEqual([]);
  await end(TEMPLATE);
  expect(ruleStatuses(box)).toEqual([]);
  expect(prompts()).toEqual([['/review src', 'template']]);
  expect(box.frames()[1]).toMatchObject({ kind: 'reply', parent: box.frames()[0]?.uid });
});

it.each([RULE, `/srv/api is ours. ${RULE}`])(
  'accepts the rule in "%s" when the turn ends',
  async (prompt) => {
    const { box, begin, end, prompts } = await session();
    await begin(prompt);
    await end(prompt, { prompt_response: '[no response text]' });
    expect(ruleStatuses(box)).toEqual(['accepted']);
    expect(prompts()).toEqual([[prompt, undefined]]);
  },
);

it('settles an interrupted turn with the next prompt', async () => {
  const { box, begin, prompts } = await session();
  await begin(TEMPLATE, '/review');
  await begin(RULE);
  await begin('Carry on.');
  expect(ruleStatuses(box)).toEqual(['accepted']);
  expect(prompts().slice(0, 2)).toEqual([
    ['/review', 'template'],
    [RULE, undefined],
  ]);
});

it('makes no rule of a file that the prompt names', async () => {
  const { box, hear, record, end, prompts } = await session();
  const parts = ['Summarise @notes.md', '\n--- Content from referenced files ---\n', TEMPLATE];
  await hear(parts.join(''));
  record(parts, parts[0]);
  await end(parts.join(''));
  expect(ruleStatuses(box)).toEqual([]);
  expect(prompts()).toEqual([['Summarise @notes.md', undefined]]);
});

it('does not take the copy that a compression makes of a template for typed words', async () => {
  const { box, begin, record, end, prompts } = await session();
  await begin(TEMPLATE, '/review');
  record(['<state_snapshot>So far.</state_snapshot>']);
  record([TEMPLATE]);
  await end(TEMPLATE);
  expect(ruleStatuses(box)).toEqual([]);
  expect(prompts()).toEqual([['/review', 'template']]);
});

it("keeps another hook's demand for a retry out of memory", async () => {
  const { box, begin, end, prompts } = await session();
  await begin('Fix the test.');
  await end('Fix the test.');
  await begin('Always run the linter before you stop.');
  await end('Fix the test.', { stop_hook_active: true, prompt_response: 'Linted.' });
  expect(ruleStatuses(box)).toEqual([]);
  expect(prompts()).toEqual([['Fix the test.', undefined]]);
});

it("takes a steering hint out of the host's sentences", async () => {
  const { begin, end, prompts } = await session();
  const prompt = `User steering update:\n<user_input>\n${RULE}\n</user_input>\nNever skip a step.`;
  await begin(prompt);
  await end(prompt);
  expect(prompts()).toEqual([[RULE, undefined]]);
});

it('only proposes a rule that the transcript does not show to be typed', async () => {
  const { box, hear, end } = await session();
  await hear(RULE);
  await end(RULE);
  expect(ruleStatuses(box)).toEqual(['proposed']);
});

it('does not bring back a prompt that was forgotten while its turn ran', async () => {
  const { box, begin, end } = await session();
  await begin(RULE);
  await cliUser(box, box.home).ok('forget', String(box.frames()[0]?.id), '--yes');
  await end(RULE);
  expect(box.contents().join()).not.toContain('pnpm');
});

describeHostStarts(geminiCliTool, [
  ['gemini', 'accepted'],
  ['gemini -p Go', 'proposed'],
  ['gemini --prompt=Go', 'proposed'],
  ['gemini', 'proposed', '/dev/null'],
  ['gemini --acp', 'accepted', '/dev/null'],
]);
