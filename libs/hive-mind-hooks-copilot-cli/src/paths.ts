import { hostPaths, type Machine, type ToolPaths } from '@waggle/hive-mind-hooks-core';

/** Every JSON file in `hooks` is loaded, so ours has its own, and the pointer stays outside. */
export const paths = (machine: Machine): ToolPaths =>
  hostPaths(machine, { folder: '.copilot', file: 'hooks/hive-mind.json', variable: 'COPILOT_HOME' });
