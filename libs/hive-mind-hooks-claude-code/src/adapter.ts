import { sep } from 'node:path';
import {
  commonAdapter,
  type EventAdapter,
  identifyProject,
  pickStringFromObject,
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

const isPartOf = (cwd: string, opened: string): boolean =>
  cwd.startsWith(opened + sep) && !identifyProject(cwd).repository;

export const adapter: EventAdapter = {
  ...common,
  // `cwd` follows the model's own `cd`, which would split a session in a plain folder over several projects.
  extractCwd(payload, env) {
    const [cwd, opened] = [common.extractCwd(payload, env), env.CLAUDE_PROJECT_DIR];
    return cwd && opened && isPartOf(cwd, opened) ? opened : (cwd ?? opened);
  },
  ignores: (payload, lifecycle, context) =>
    isAnotherHost(payload, context.env) ||
    isMachinePrompt(common.extractPrompt(payload) ?? '') ||
    common.ignores?.(payload, lifecycle, context) === true,
};
