import {
  asSystemMessage,
  commonAdapter,
  type EventAdapter,
  firstRecord,
  pickStringFromObject,
  transcriptLines,
  transcriptOf,
} from '@waggle/hive-mind-hooks-core/runtime';
import { isScript, readPrompt } from './prompt.js';
import { ownFiles } from './own-files.js';
import { recentTurns } from './recent-turns.js';
import { changedFile } from './work.js';

const common = commonAdapter('claude-code', {
  'session-start': 'SessionStart',
  'user-prompt-submit': 'UserPromptSubmit',
  stop: 'Stop',
  'pre-compact': 'PreCompact',
});

/** Cursor, Devin and Grok Build run Claude Code's hooks too, and OpenClaw drives it for other people's turns. */
const isAnotherHost = (payload: unknown, env: NodeJS.ProcessEnv): boolean =>
  Boolean(pickStringFromObject(payload, 'cursor_version') ?? env.DEVIN_PROJECT_DIR ?? env.GROK_HOOK_EVENT) ||
  env.OPENCLAW_CLI === '1';

function promptOf(payload: unknown): ReturnType<typeof readPrompt> | undefined {
  const prompt = common.extractPrompt(payload);
  return prompt === undefined ? undefined : readPrompt([prompt]);
}

export const adapter: EventAdapter = {
  ...common,
  mishaps: {
    'cut-short': { event: 'StopFailure' },
    'command-failed': { event: 'PostToolUseFailure', matcher: 'Bash' },
  },
  formatNotice: asSystemMessage,
  extractCwd: (payload, env) => common.extractCwd(payload, env) ?? env.CLAUDE_PROJECT_DIR,
  extractOpened: (payload, env) =>
    env.CLAUDE_PROJECT_DIR || pickStringFromObject(firstRecord(transcriptOf(payload), '"cwd"'), 'cwd'),
  extractPrompt: (payload) => promptOf(payload)?.text,
  extractSpeaker(payload, lifecycle, context) {
    const speaker = common.extractSpeaker?.(payload, lifecycle, context) ?? promptOf(payload)?.speaker;
    if (speaker === 'subagent' || speaker === 'host') return speaker;
    return isScript(context.env.CLAUDE_CODE_ENTRYPOINT ?? '') ? 'script' : speaker;
  },
  readTurns: (payload, promptId) => recentTurns(transcriptOf(payload), promptId),
  async extractFiles(payload, context) {
    const turn = common.extractTurnId?.(payload);
    return turn
      ? (await transcriptLines(payload, context, [turn, '"structuredPatch"'])).flatMap(changedFile)
      : [];
  },
  ignores: (payload, _lifecycle, { env }) => isAnotherHost(payload, env),
  ownFiles,
};
