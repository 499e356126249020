import {
  describeHostStarts,
  fixturesIn,
  installedIn,
  RULE,
  ruleStatuses,
  scratchHome,
} from '@waggle/hive-mind-testing';
import { hermesTool } from './index.js';

const fixture = fixturesIn(new URL('../fixtures', import.meta.url));

async function hermes() {
  const { box, send } = await installedIn(scratchHome(), hermesTool);
  /** Plays a turn in a session of its own, and gives the prompt hook's output. */
  async function turn(session_id: string, extra: object, env?: Record<string, string>): Promise<string> {
    const payload = (name: string) => ({
      ...fixture(name),
      session_id,
      extra: { ...(fixture(name).extra as object), assistant_response: 'Done.', ...extra },
    });
    const { stdout } = await send('user-prompt-submit', payload('pre_llm_call'), env);
    await send('stop', payload('post_llm_call'), env);
    return stdout;
  }
  return { box, turn };
}

it('only proposes the rule of a single query', async () => {
  const { box, turn } = await hermes();
  await turn('once', { user_message: RULE }, { HERMES_SINGLE_QUERY_SESSION: '1' });
  expect(ruleStatuses(box)).toEqual(['proposed']);
});

it("stores a skill as its command, and makes no rule of the skill's text", async () => {
  const { box, turn } = await hermes();
  const user_message = [
    '[IMPORTANT: The user has invoked the "review" skill, indicating they want you to follow its instructions. The full skill content is loaded below.]',
    RULE,
    'The user has provided the following instruction alongside the skill invocation: the diff',
  ].join('\n\n');
  await turn('skill', { user_message });
  expect(box.contents()).toEqual(['/review the diff', 'Done.']);
});

it("stores the answer to Hermes's own notice, but not the notice", async () => {
  const { box, turn } = await hermes();
  await turn('notice', { user_message: `[IMPORTANT: Background process 7 completed. Output:\n${RULE}]` });
  expect(box.contents()).toEqual(['Done.']);
});

describeHostStarts(hermesTool, [
  ['hermes -p work', 'accepted'],
  ['hermes chat -q Hello', 'accepted'],
  [`hermes chat -q ${RULE}`, 'proposed'],
  ['hermes -z Go', 'proposed'],
]);
