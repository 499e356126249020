import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Headless,
  isRecord,
  type Machine,
  pickList,
  pickStringFromObject,
  readHostFile,
  safeJsonParse,
} from '@waggle/hive-mind-hooks-core';
import { paths } from './paths.js';
import { tomlFormat } from './toml-format.js';

const FEATURES_OFF =
  'hooks shell_tool unified_exec multi_agent plugins apps view_image goals image_generation sleep_tool tool_suggest';

// No setting turns these off: they come with the model's entry in the catalogue (0.177.3).
const NO_TOOLS = {
  apply_patch_tool_type: null,
  supports_search_tool: false,
  experimental_supported_tools: [],
  tool_mode: null,
  multi_agent_version: null,
};

export function headless(machine: Machine): Headless {
  const config = readHostFile(join(paths(machine).home, 'config.toml'), tomlFormat.parse);
  const entriesOf = (table: unknown): [string, unknown][] => Object.entries(isRecord(table) ? table : {});
  const providerKeys = entriesOf(config.model_providers).flatMap(
    ([, provider]) => pickStringFromObject(provider, 'env_key') ?? [],
  );
  return {
    variables: ['CODEX_HOME', 'CODEX_API_KEY', 'OPENAI_API_KEY', 'OPENAI_BASE_URL', ...providerKeys],
    async args(run, folder) {
      const models = pickList(safeJsonParse(await run(['debug', 'models'])), 'models').filter(isRecord);
      const catalogue = join(folder, 'models.json');
      writeFileSync(
        catalogue,
        JSON.stringify({ models: models.map((model) => ({ ...model, ...NO_TOOLS })) }),
      );
      const overrides = [
        ...FEATURES_OFF.split(' ').map((feature) => `features.${feature}=false`),
        ...entriesOf(config.mcp_servers).map(([name]) => `mcp_servers.${name}.enabled=false`),
        'web_search="disabled"',
        'tools.experimental_request_user_input.enabled=false',
        `model_catalog_json=${JSON.stringify(catalogue)}`,
      ];
      return [
        'exec',
        '--ephemeral',
        '--skip-git-repo-check',
        '--sandbox',
        'read-only',
        ...overrides.flatMap((setting) => ['-c', setting]),
        '-',
      ];
    },
  };
}
