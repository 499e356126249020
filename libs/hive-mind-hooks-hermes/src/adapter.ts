import {
  type AdapterContext,
  type CommandLine,
  endingOfError,
  type EventAdapter,
  isHeadless,
  pickList,
  pickNumber,
  pickStringFromObject,
  pickValue,
  setting,
  textOf,
} from '@waggle/hive-mind-hooks-core/runtime';
import { databaseIn } from './database.js';
import { folderOf, LOCAL_PLATFORMS } from './folder.js';
import { readPrompt } from './prompt.js';
import { hermesHome, ownFiles } from './own-files.js';
import { readWork } from './recent-turns.js';
import { endingInReply, summaryIn } from './transcript.js';

export const SETTINGS = {
  'hermes.platforms': setting.list(
    [],
    'Messaging platforms, or senders as in telegram:111, whose Hermes turns count as yours',
  ),
  'hermes.compactOnStop': setting.flag(false, 'Compact memory after a Hermes reply', {
    env: 'WAGGLE_HERMES_COMPACT_ON_STOP',
  }),
  'hermes.compactWindowMin': setting.number(
    10,
    [0, 525_600],
    'The fewest minutes between those compactions',
    {
      env: 'WAGGLE_HERMES_COMPACT_WINDOW_MIN',
    },
  ),
};

const platformOf = (payload: unknown): string => pickStringFromObject(payload, 'extra.platform') ?? 'cli';

const isLocal = (payload: unknown): boolean => LOCAL_PLATFORMS.includes(platformOf(payload));

const promptOf = (payload: unknown): ReturnType<typeof readPrompt> =>
  readPrompt(textOf(pickValue(payload, 'extra.user_message')));

const replyOf = (payload: unknown): string => textOf(pickValue(payload, 'extra.assistant_response'));

/** It follows each failed attempt. When Hermes 0.19.0 gives up on its model, no other event does. */
export const REQUEST_FAILED = 'api_request_error';

function endingOf(payload: unknown): ReturnType<typeof endingInReply> {
  const extra = (name: string): unknown => pickValue(payload, `extra.${name}`);
  if (extra('interrupted') === true) return 'interrupted';
  const hasGivenUp =
    extra('retryable') === false ||
    pickNumber(payload, 'extra.retry_count') + 1 >= pickNumber(payload, 'extra.max_retries');
  if (!hasGivenUp && extra('failed') !== true && extra('completed') !== false)
    return endingInReply(replyOf(payload));
  const cause = JSON.stringify(['turn_exit_reason', 'reason', 'status_code'].map(extra));
  return endingOfError(cause);
}

// On a terminal, `-q` can also be just the first prompt of a session, so it is known by the prompt in its arguments.
const COMMAND_LINE: CommandLine = {
  program: /(^|\/)hermes$|^hermes_cli\.main$/,
  oneShot: /^(-z|--oneshot)$/,
};

const isOneShot = (payload: unknown, env: NodeJS.ProcessEnv): boolean =>
  platformOf(payload) === 'cli' &&
  (env.HERMES_SINGLE_QUERY_SESSION === '1' || isHeadless(COMMAND_LINE, promptOf(payload).text));

export const isListed = (platform: string, sender: unknown, settings: AdapterContext['settings']): boolean =>
  settings
    .read('hermes.platforms', SETTINGS['hermes.platforms'])
    .some((chosen) => chosen === platform || chosen === `${platform}:${sender}`);

/** Nothing in a payload tells the owner from a stranger or a group, so only the user can vouch for a platform. */
function isVouchedFor(
  ...[payload, lifecycle, { settings, session }]: Parameters<NonNullable<EventAdapter['extractSpeaker']>>
): boolean {
  // A reply names no sender, so it counts only if its prompt did.
  if (lifecycle === 'stop')
    return session.last !== undefined && session.last.hostTurn === adapter.extractTurnId?.(payload);
  return isListed(platformOf(payload), pickValue(payload, 'extra.sender_id'), settings);
}

export const adapter: EventAdapter = {
  source: 'hermes',
  eventName: {
    'session-start': undefined,
    'user-prompt-submit': 'pre_llm_call',
    stop: 'post_llm_call',
    'pre-compact': undefined,
  },
  // Despite its name it follows every turn, an interrupted one too.
  mishaps: { 'cut-short': { event: 'on_session_end' } },
  ignores: (payload) =>
    ['on_session_end', REQUEST_FAILED].includes(pickStringFromObject(payload, 'hook_event_name') ?? '') &&
    !endingOf(payload),
  settings: SETTINGS,
  extractCwd: (payload, env) => folderOf(platformOf(payload), pickStringFromObject(payload, 'cwd'), env),
  extractSessionId: (payload) => pickStringFromObject(payload, 'session_id'),
  extractTurnId: (payload) => pickStringFromObject(payload, 'extra.turn_id'),
  extractChannel: (payload) => (isLocal(payload) ? undefined : platformOf(payload)),
  // It shows only as a new summary in the next prompt's history.
  lastCompaction: (payload) =>
    pickList(payload, 'extra.conversation_history').map(summaryIn).findLast(Boolean),
  extractPrompt: (payload) => promptOf(payload).text,
  extractResponse: replyOf,
  extractEnding: endingOf,
  locateRecord: (_payload, env) => databaseIn(hermesHome(env)),
  readWork,
  extractSpeaker(payload, lifecycle, context) {
    if (platformOf(payload) === 'subagent') return 'subagent';
    // Anyone who reaches the bot can schedule a job, and its answer can go to any chat.
    if (platformOf(payload) === 'cron') return 'stranger';
    if (!isLocal(payload) && !isVouchedFor(payload, lifecycle, context)) return 'stranger';
    const { speaker } = promptOf(payload);
    return speaker === 'typed' && isOneShot(payload, context.env) ? 'script' : speaker;
  },
  formatInject: (context) => ({ context }),
  ownFiles,
};
