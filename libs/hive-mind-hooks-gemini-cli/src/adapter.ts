import {
  asSystemMessage,
  type CommandLine,
  commonAdapter,
  type EventAdapter,
  isHeadless,
  pickStringFromObject,
  pickValue,
  transcriptOf,
} from '@waggle/hive-mind-hooks-core/runtime';
import { isExpandedCommand, wordsOf } from './prompt.js';
import { recentTurn, recordedPrompt } from './recent-turns.js';
import { ownFiles } from './own-files.js';

const common = commonAdapter('gemini-cli', {
  'session-start': 'SessionStart',
  'user-prompt-submit': 'BeforeAgent',
  stop: 'AfterAgent',
  'pre-compact': 'PreCompress',
});

const COMMAND_LINE: CommandLine = {
  program: /(^|\/)gemini(\.js)?$|\/gemini-cli\/.*index\.js$/,
  oneShot: /^(-p|--prompt)$/,
  attended: /^(-i|--prompt-interactive|--(experimental-)?acp)$/,
};

const promptOf = (payload: unknown): string => wordsOf(common.extractPrompt(payload) ?? '');

const hasEnded = (payload: unknown): boolean =>
  pickValue(payload, 'hook_event_name') === common.eventName.stop;

export const adapter: EventAdapter = {
  ...common,
  formatNotice: asSystemMessage,
  // Headless, what SessionStart gives goes in front of the input, and a `/command` is then not expanded (0.72.0).
  // Nor does a start follow a compaction.
  briefsAt: 'prompt',
  // A resumed session has lost what hooks gave it (0.72.0).
  startsAfresh: () => true,
  extractPrompt: promptOf,
  extractSpeaker: (payload, lifecycle, context) =>
    common.extractSpeaker?.(payload, lifecycle, context) ??
    (lifecycle === 'user-prompt-submit' && isHeadless(COMMAND_LINE) ? 'script' : undefined),
  // `prompt` is the expanded template, and the transcript has the typed words only after BeforeAgent (0.72.0).
  confirmPrompt(payload, heard) {
    const recorded = recordedPrompt(transcriptOf(payload), heard);
    const text = promptOf(payload);
    // Another hook's refusal of a reply comes back as a prompt, while AfterAgent goes on naming the user's.
    if (recorded && pickValue(payload, 'stop_hook_active') === true && !heard.matches(text))
      return { text: recorded.text, speaker: 'host' };
    if (recorded) {
      const { typed, text: sent } = recorded;
      return { text: typed, speaker: isExpandedCommand(typed, sent) ? 'template' : 'typed' };
    }
    // With no record nothing shows that it was typed, so its notes are only proposed.
    return hasEnded(payload) && heard.matches(text) ? { text, speaker: 'script' } : undefined;
  },
  extractResponse: (payload) =>
    pickStringFromObject(payload, 'prompt_response')?.replace(/^\[no response text\]$/, ''),
  readWork(payload, sent, record) {
    const turn = recentTurn(record, sent);
    // AfterAgent also follows a turn that stopped at a tool call, and then has only the remarks before it (0.72.0).
    return turn?.ended_at && hasEnded(payload) ? { ...turn, ending: turn.ending ?? 'cut' } : turn;
  },
  ownFiles,
};
