import {
  type CommandLine,
  endingOfError,
  type EventAdapter,
  isHeadless,
  isLatestPrompt,
  pickNumber,
  pickStringFromObject as pickString,
} from '@waggle/hive-mind-hooks-core/runtime';
import { pendingInput, recentTurn, wordsOf } from './transcript.js';

const COMMAND_LINE: CommandLine = {
  program: /(^|\/)agy$/,
  oneShot: /^(-p|--print|--prompt)$/,
  attended: /^(-i|--prompt-interactive)$/,
};

const transcriptOf = (payload: unknown): string => pickString(payload, 'transcriptPath') ?? '';

/** PreInvocation precedes every model request, and only a turn's first is for a prompt. */
function promptOf(payload: unknown): string | undefined {
  const pending = pendingInput(transcriptOf(payload));
  if (pending ? !pending.isOwn : pickNumber(payload, 'invocationNum') > 0) return undefined;
  // Releases before 1.4 do not send it.
  const sent = pickString(payload, 'lastUserInput');
  return sent ? wordsOf(sent) : pending?.text;
}

export const adapter: EventAdapter = {
  source: 'antigravity',
  eventName: {
    'session-start': 'SessionStart',
    'user-prompt-submit': 'PreInvocation',
    stop: 'Stop',
    'pre-compact': undefined,
  },
  // Some releases have no SessionStart.
  briefsAt: 'start-or-prompt',
  extractCwd: (payload) => pickString(payload, 'workspacePaths.0', 'cwd'),
  extractSessionId: (payload) => pickString(payload, 'conversationId'),
  extractPrompt: promptOf,
  extractSpeaker: (_payload, lifecycle) =>
    lifecycle === 'user-prompt-submit' && isHeadless(COMMAND_LINE) ? 'script' : undefined,
  extractResponse: (payload, { session }) =>
    recentTurn(transcriptOf(payload), { matches: (text) => isLatestPrompt(session, text) })?.answers.at(-1)
      ?.text,
  extractEnding(payload) {
    const [reason = '', error = ''] = [
      pickString(payload, 'terminationReason'),
      pickString(payload, 'error'),
    ];
    if (/cancel/i.test(reason)) return 'interrupted';
    return error || /error/i.test(reason) ? endingOfError(error) : undefined;
  },
  locateRecord: transcriptOf,
  readWork: (_payload, sent, record) => recentTurn(record, sent),
  // An `ephemeralMessage` is transient, and a `userMessage` would pass for the user's words.
  formatInject: (systemMessage) => ({ injectSteps: [{ systemMessage: { systemMessage } }] }),
};
