import { jsonMcpHost } from '@waggle/hive-mind-hooks-core';
import { paths } from './paths.js';

export const mcp = jsonMcpHost((machine) => paths(machine).configPath, { dialect: 'jsonc' });
