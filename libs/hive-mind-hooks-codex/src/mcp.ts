import { join } from 'node:path';
import { mcpCodec, type McpHost } from '@waggle/hive-mind-hooks-core';
import { paths } from './paths.js';
import { tomlFormat } from './toml-format.js';

export const mcp: McpHost = {
  files: (machine, launch) => [
    { path: join(paths(machine).home, 'config.toml'), codec: mcpCodec(tomlFormat, ['mcp_servers'], launch) },
  ],
};
