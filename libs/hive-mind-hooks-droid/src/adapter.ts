import {
  commonAdapter,
  type EventAdapter,
  filesIn,
  hostFolder,
  pickStringFromObject as pickString,
  type RecordedTurn,
  transcriptOf,
} from '@waggle/hive-mind-hooks-core/runtime';
import { driverOf } from './speaker.js';
import { ownWords, recentTurns } from './transcript.js';

const common = commonAdapter('droid', {
  'session-start': 'SessionStart',
  'user-prompt-submit': 'UserPromptSubmit',
  stop: 'Stop',
  'pre-compact': 'PreCompact',
});

const isEvent = (payload: unknown, name: string): boolean => pickString(payload, 'hook_event_name') === name;

let read: { payload: unknown; turn?: RecordedTurn } | undefined;

/** The turn that Stop or SessionEnd ends. Neither names it, nor holds any of its words. */
export function endedTurn(payload: unknown): RecordedTurn | undefined {
  if (!isEvent(payload, 'Stop') && !isEvent(payload, 'SessionEnd')) return undefined;
  if (read?.payload !== payload) read = { payload, turn: recentTurns(transcriptOf(payload)).at(-1) };
  return read?.turn;
}

export const adapter: EventAdapter = {
  ...common,
  // It alone follows a turn during which Droid is told to exit.
  mishaps: { 'cut-short': { event: 'SessionEnd' } },
  ignores: (payload) =>
    isEvent(payload, 'SessionEnd') && (endedTurn(payload) ?? { ending: 'done' }).ending !== undefined,
  extractTurnId: (payload) =>
    isEvent(payload, 'UserPromptSubmit') ? pickString(payload, 'message_id') : endedTurn(payload)?.hostId,
  extractPrompt(payload) {
    const text = common.extractPrompt(payload);
    return text && (ownWords(text) || text);
  },
  extractResponse: (payload) => endedTurn(payload)?.answers.at(-1)?.text,
  extractEnding(payload) {
    const ending = isEvent(payload, 'SessionEnd') ? 'interrupted' : endedTurn(payload)?.ending;
    return ending === 'interrupted' || ending === 'limit' || ending === 'failed' ? ending : undefined;
  },
  extractSpeaker(payload) {
    const [driver, prompt] = [
      endedTurn(payload)?.speaker ?? driverOf(transcriptOf(payload)),
      common.extractPrompt(payload),
    ];
    return driver !== 'subagent' && prompt && !ownWords(prompt) ? 'host' : driver;
  },
  readTurns: (payload, hostId) => recentTurns(transcriptOf(payload), hostId),
  ownFiles(root, env) {
    const inFolders = ['.factory/AGENTS.md', '.agents/AGENTS.md'];
    return {
      rules: {
        user: filesIn(hostFolder(env, '', env.FACTORY_HOME_OVERRIDE), ...inFolders),
        project: filesIn(root, 'AGENTS.md', 'CLAUDE.md', ...inFolders),
      },
    };
  },
};
