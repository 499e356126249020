import { join } from 'node:path';
import {
  type Headless,
  isRecord,
  type Machine,
  pickStringFromObject,
  readHostFile,
} from '@waggle/hive-mind-hooks-core';
import { parse as parseToml } from 'smol-toml';
import { paths } from './paths.js';

const FEATURES_OFF = ['hooks', 'shell_tool', 'unified_exec', 'multi_agent', 'plugins', 'apps'];

export function headless(machine: Machine): Headless {
  const config = readHostFile(join(paths(machine).home, 'config.toml'), (text) => parseToml(text));
  const entriesOf = (table: unknown): [string, unknown][] => Object.entries(isRecord(table) ? table : {});
  const overrides = [
    ...FEATURES_OFF.map((feature) => `features.${feature}=false`),
    ...entriesOf(config.mcp_servers).map(([name]) => `mcp_servers.${name}.enabled=false`),
    'web_search="disabled"',
  ];
  const providerKeys = entriesOf(config.model_providers).flatMap(
    ([, provider]) => pickStringFromObject(provider, 'env_key') ?? [],
  );
  return {
    args: [
      'exec',
      '--ephemeral',
      '--skip-git-repo-check',
      '--sandbox',
      'read-only',
      ...overrides.flatMap((setting) => ['-c', setting]),
      '-',
    ],
    variables: ['CODEX_HOME', 'CODEX_API_KEY', 'OPENAI_API_KEY', 'OPENAI_BASE_URL', ...providerKeys],
  };
}
