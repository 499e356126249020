import { hostPaths, type Machine, type ToolPaths } from '@waggle/hive-mind-hooks-core';

export const paths = (machine: Machine): ToolPaths =>
  hostPaths(machine, { folder: '.codex', file: 'hooks.json', variable: 'CODEX_HOME' });
