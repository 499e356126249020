import { sep } from 'node:path';
import {
  commonAdapter,
  type EventAdapter,
  identifyProject,
  pickStringFromObject,
  pickValue,
  transcriptLines,
} from '@waggle/hive-mind-hooks-core/runtime';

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

/** A finished background task arrives as a prompt, and nothing but its text marks it (2.1.358). */
export const isMachinePrompt = (text: string): boolean =>
  /^\s*<(task-notification|command-name|local-command-[a-z]+)>[^]*<\/\1>/.test(text);

/** `cwd` follows the model's own `cd`, which would split a session in a plain folder over several projects. */
export const folderOf = (cwd: string, opened: string): string =>
  cwd.startsWith(opened + sep) && !identifyProject(cwd).repository ? opened : cwd;

/** The file that a transcript line reports as written or edited. */
export function changedFile(line: unknown): string[] {
  const path = pickStringFromObject(line, 'toolUseResult.filePath');
  return path && pickValue(line, 'toolUseResult.structuredPatch') ? [path] : [];
}

export const adapter: EventAdapter = {
  ...common,
  extractCwd(payload, env) {
    const [cwd, opened] = [common.extractCwd(payload, env), env.CLAUDE_PROJECT_DIR];
    return cwd && opened ? folderOf(cwd, opened) : (cwd ?? opened);
  },
  async extractFiles(payload, context) {
    const turn = common.extractTurnId?.(payload);
    return turn
      ? (await transcriptLines(payload, context, [turn, '"structuredPatch"'])).flatMap(changedFile)
      : [];
  },
  ignores: (payload, lifecycle, context) =>
    isAnotherHost(payload, context.env) ||
    isMachinePrompt(common.extractPrompt(payload) ?? '') ||
    common.ignores?.(payload, lifecycle, context) === true,
};
