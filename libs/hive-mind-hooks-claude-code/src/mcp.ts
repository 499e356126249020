import { join } from 'node:path';
import { jsonMcpHost } from '@waggle/hive-mind-hooks-core';
import { paths } from './paths.js';

/** User-wide servers are in `.claude.json`, which lies beside `~/.claude` but inside a CLAUDE_CONFIG_DIR. */
export const mcp = jsonMcpHost(
  (machine) => join(machine.env.CLAUDE_CONFIG_DIR ? paths(machine).home : machine.home, '.claude.json'),
  { defaults: { type: 'stdio' } },
);
