import type { HookTool } from '@waggle/hive-mind-hooks-core';
import { claudeCodeTool } from '@waggle/hive-mind-hooks-claude-code';
import { codexTool } from '@waggle/hive-mind-hooks-codex';
import { codexTool as codexDesktopTool } from '@waggle/hive-mind-hooks-codex-desktop';
import { claudeDesktopTool } from './claude-desktop.js';

/** Every name that `install` takes. `nx g hook-tool` adds to it. Two names for one tool share its config. */
export const TOOLS: Record<string, HookTool> = {
  'claude-code': claudeCodeTool,
  'claude-desktop': claudeDesktopTool,
  codex: codexTool,
  'codex-desktop': codexDesktopTool,
};
