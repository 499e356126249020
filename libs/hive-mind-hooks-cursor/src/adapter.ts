import {
  type EventAdapter,
  isLatestPrompt,
  pickStringFromObject,
  pickValue,
  readLastTurn,
  textOf,
} from '@waggle/hive-mind-hooks-core/runtime';

const roleOf = (line: unknown): unknown => pickValue(line, 'role');
const wordsOf = (line: unknown): string => textOf(pickValue(line, 'message.content'));

/** The reply at `stop`, for a turn whose `afterAgentResponse` did not arrive. */
const replyFromTranscript: EventAdapter['extractResponse'] = async (payload, context) => {
  if (context.session.last?.reply || pickValue(payload, 'status') !== 'completed') return undefined;
  const path = pickStringFromObject(payload, 'transcript_path');
  const { prompt, lines } = await readLastTurn(path, context, (line) => roleOf(line) === 'user');
  const typed = /<user_query>([^]*)<\/user_query>/.exec(wordsOf(prompt))?.[1] ?? wordsOf(prompt);
  if (!isLatestPrompt(context.session, typed)) return undefined;
  return lines
    .filter((line) => roleOf(line) === 'assistant')
    .map((line) =>
      wordsOf(line)
        .replace(/\[REDACTED\]\s*$/, '')
        .trim(),
    )
    .filter(Boolean)
    .at(-1);
};

export const adapter: EventAdapter = {
  source: 'cursor',
  eventName: {
    'session-start': 'sessionStart',
    'user-prompt-submit': 'beforeSubmitPrompt',
    stop: 'afterAgentResponse',
    'pre-compact': 'preCompact',
  },
  // Hooks run in ~/.cursor, and on Windows a root reads `/c:/Users/...`.
  extractCwd: (payload) =>
    pickStringFromObject(payload, 'workspace_roots.0')?.replace(/^\/([a-z]:)/i, (_, drive: string) =>
      drive.toUpperCase(),
    ),
  extractSessionId: (payload) => pickStringFromObject(payload, 'conversation_id', 'session_id'),
  extractTurnId: (payload) => pickStringFromObject(payload, 'generation_id'),
  extractPrompt: (payload) => pickStringFromObject(payload, 'prompt'),
  extractResponse: (payload, context) =>
    pickStringFromObject(payload, 'text') ?? replyFromTranscript(payload, context),
  formatInject: (memory, lifecycle) => ({
    ...(lifecycle === 'user-prompt-submit' && { continue: true }),
    additional_context: memory,
  }),
  formatNeutral: (lifecycle) => (lifecycle === 'user-prompt-submit' ? { continue: true } : undefined),
};
