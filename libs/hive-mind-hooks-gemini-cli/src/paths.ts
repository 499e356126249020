import { resolve } from 'node:path';
import { hostPaths, type Machine, type ToolPaths } from '@waggle/hive-mind-hooks-core';

/** GEMINI_CLI_HOME stands in for the home folder, not for `.gemini`. */
export const paths = (machine: Machine): ToolPaths =>
  hostPaths(
    { ...machine, home: resolve(machine.env.GEMINI_CLI_HOME || machine.home) },
    { folder: '.gemini', file: 'settings.json' },
  );
