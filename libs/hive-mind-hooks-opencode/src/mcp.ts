import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { jsonFormat, mcpCodec, type McpHost } from '@waggle/hive-mind-hooks-core';
import { paths } from './paths.js';

/** OpenCode reads both names, so the entry goes in the file that the user has. */
export const mcp: McpHost = {
  files(machine, { command, args }) {
    const configs = ['opencode.jsonc', 'opencode.json'].map((name) => join(paths(machine).home, name));
    const chosen = configs.find((path) => existsSync(path)) ?? configs[0];
    const codec = mcpCodec(jsonFormat('jsonc'), ['mcp'], { type: 'local', command: [command, ...args] });
    return configs.map((path) => ({ path, codec, wanted: path === chosen }));
  },
};
