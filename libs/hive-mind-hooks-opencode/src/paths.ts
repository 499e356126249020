import { join } from 'node:path';
import { hostPaths, type Machine, type ToolPaths } from '@waggle/hive-mind-hooks-core';

export function paths(machine: Machine): ToolPaths {
  const { env } = machine;
  const chosen = env.OPENCODE_CONFIG_DIR || (env.XDG_CONFIG_HOME && join(env.XDG_CONFIG_HOME, 'opencode'));
  return hostPaths(
    { ...machine, env: { OPENCODE_CONFIG_DIR: chosen } },
    { folder: '.config/opencode', file: 'plugins/hive-mind.js', variable: 'OPENCODE_CONFIG_DIR' },
  );
}
