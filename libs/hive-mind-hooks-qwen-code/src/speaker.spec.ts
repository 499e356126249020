import {
  describeHostStarts,
  describeWithProc,
  fixturesIn,
  hooksOf,
  installedIn,
  RULE,
  ruleStatuses,
  type ScratchHome,
  scratchHome,
  underHost,
} from '@waggle/hive-mind-testing';
import { qwenCodeTool } from './index.js';

const fixture = fixturesIn(new URL('../fixtures', import.meta.url));
const NO_CRON = { QWEN_CODE_DISABLE_CRON: '1' };
const channelPrompt = fixture('UserPromptSubmit.channel');

/** An owner with a memory that the channel's guest asks about. */
async function owner(): Promise<ScratchHome> {
  const { box, turn } = await installedIn(scratchHome(), qwenCodeTool);
  await turn({ prompt: 'Name the staging database.', reply: 'The staging database is called walrus.' });
  return box;
}

/** Plays a session of one turn, and says which of its start and its prompt were given the owner's memory. */
async function informed(
  box: ScratchHome,
  env: Record<string, string>,
  changes: object = {},
): Promise<boolean[]> {
  const { send } = hooksOf(box, qwenCodeTool);
  const common = { session_id: channelPrompt.session_id, cwd: box.folder('project'), ...changes };
  const runs = [
    await send('session-start', { ...fixture('SessionStart'), ...common, submitted_prompt: undefined }, env),
    await send('user-prompt-submit', { ...channelPrompt, ...common }, env),
  ];
  await send('stop', { ...fixture('Stop'), ...common, submitted_prompt: undefined }, env);
  return runs.map(({ stdout }) => stdout.includes('walrus'));
}

it.each([
  ['`qwen channel start`', NO_CRON, {}],
  ['the daemon', {}, { source_type: 'channel' }],
])('gives a guest on a channel of %s nothing, and stores nothing of the turn', async (_, env, changes) => {
  const box = await owner();
  const before = box.contents();
  expect(await informed(box, env, changes)).toEqual([false, false]);
  expect(box.contents()).toEqual(before);
});

it("admits channels by a setting of the user's, not a repository's, and only proposes their rules", async () => {
  const box = await owner();
  box.write('project/.hive-mind.json', '{"qwen-code.channels":true}');
  expect(await informed(box, NO_CRON)).toEqual([false, false]);
  box.write('.hive-mind/config.json', '{"qwen-code.channels":true}');
  expect(await informed(box, NO_CRON)).toContain(true);
  expect(box.contents()).toEqual(
    expect.arrayContaining([channelPrompt.prompt, fixture('Stop').last_assistant_message]),
  );
  expect(ruleStatuses(box)).toEqual(['proposed']);
});

it('still serves a user who has turned cron off, with the brief at the first prompt', async () => {
  const box = await owner();
  expect(await informed(box, NO_CRON, { prompt: RULE, submitted_prompt: RULE })).toEqual([false, true]);
  expect(ruleStatuses(box)).toEqual(['accepted']);
  expect(box.contents()).toContain(fixture('Stop').last_assistant_message);
});

it('keeps a prompt without submitted_prompt, as in Vim mode, but only proposes its rule', async () => {
  const box = await owner();
  expect(await informed(box, {})).toContain(true);
  expect(box.contents()).toContain(channelPrompt.prompt);
  expect(ruleStatuses(box)).toEqual(['proposed']);
});

it("leaves the reply under the user's prompt when a tool round carries a reminder", async () => {
  const { box, send } = await installedIn(scratchHome(), qwenCodeTool);
  const prompt = `<system-reminder>\n${RULE}\n</system-reminder>`;
  await send('user-prompt-submit', fixture('UserPromptSubmit'));
  await send('user-prompt-submit', { ...fixture('UserPromptSubmit.tool-continuation'), prompt });
  await send('stop', fixture('Stop'));
  expect(box.frames()).toMatchObject([{ kind: 'prompt' }, { parent: box.frames()[0]?.uid }]);
});

describeHostStarts(qwenCodeTool, [
  ['qwen', 'accepted'],
  [`qwen -i ${RULE}`, 'accepted'],
  ['qwen -p Go', 'proposed'],
  [`qwen ${RULE}`, 'proposed'],
  ['qwen --input-format stream-json', 'proposed', '/dev/null'],
  ['qwen --acp', 'accepted', '/dev/null'],
]);

describeWithProc('by whether an editor started Qwen Code', () => {
  it.each([
    ['qwen --acp', false],
    ['qwen --continue', true],
  ])('with cron off, the session start of `%s` gets the brief: %s', async (line, isBriefed) => {
    const [atStart] = await informed(underHost(await owner(), line.split(' ')), NO_CRON);
    expect(atStart).toBe(isBriefed);
  });
});
