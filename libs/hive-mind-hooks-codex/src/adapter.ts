import {
  asSystemMessage,
  commonAdapter,
  type EventAdapter,
  hostArguments,
  pickValue,
  transcriptLines,
  transcriptOf,
} from '@waggle/hive-mind-hooks-core/runtime';
import { readPrompt } from './prompt.js';
import { headerOf, recentTurns } from './rollouts.js';
import { filesOfEvent } from './tool-calls.js';
import { speakerOf } from './transcript.js';
import { ownFiles } from './own-files.js';

const common = commonAdapter('codex', {
  'session-start': 'SessionStart',
  'user-prompt-submit': 'UserPromptSubmit',
  stop: 'Stop',
  'pre-compact': 'PreCompact',
});

function promptOf(payload: unknown): ReturnType<typeof readPrompt> | undefined {
  const prompt = common.extractPrompt(payload);
  return prompt === undefined ? undefined : readPrompt(prompt);
}

/** `codex exec --ephemeral` writes no file, and `codex exec resume` adds to one that a person may have begun. */
const isUnderExec = (): boolean =>
  hostArguments(/(^|\/)codex[^/]*$/).some((argument) => argument === 'exec' || argument === 'e');

export const adapter: EventAdapter = {
  ...common,
  mishaps: { 'cut-short': { event: 'Interrupt', timeout: 3 } },
  formatNotice: asSystemMessage,
  extractPrompt: (payload) => promptOf(payload)?.text,
  extractSpeaker(payload, lifecycle, context) {
    const speaker = common.extractSpeaker?.(payload, lifecycle, context) ?? promptOf(payload)?.speaker;
    if (speaker === 'subagent' || speaker === 'host') return speaker;
    return (
      speakerOf(pickValue(headerOf(transcriptOf(payload)), 'payload')) ??
      (speaker && isUnderExec() ? 'script' : speaker)
    );
  },
  readTurns: (payload, turnId) => recentTurns(transcriptOf(payload), turnId),
  async extractFiles(payload, context) {
    const turn = common.extractTurnId?.(payload);
    const records = turn ? await transcriptLines(payload, context, [turn, '"changes"']) : [];
    return records.flatMap((record) => filesOfEvent(pickValue(record, 'payload')));
  },
  // OpenClaw stores the turns that it drives, and some of them are other people's.
  ignores: (_payload, _lifecycle, { env }) => env.OPENCLAW_CLI === '1',
  ownFiles,
};
