import { FAKE_KEY, type Rig } from './types.js';
import { openaiResponses } from './wire-formats.js';

/** Each is both a line of config.toml and a `-c` override. Codex 0.177.3 stops at a key it does not know. */
const settings = (url: string): string[] => [
  'model="gpt-5.5"',
  'model_provider="mock"',
  `model_providers.mock={name="mock",base_url="${url}/v1",wire_api="responses",env_key="MOCK_API_KEY",request_max_retries=0,stream_max_retries=0}`,
  'check_for_update_on_startup=false',
  'analytics.enabled=false',
  'features.plugins=false',
];

export const codex: Rig = {
  wire: openaiResponses,
  features: ['resume', 'compact', 'edit'],
  connect: (url) => ({
    env: { MOCK_API_KEY: FAKE_KEY },
    args: settings(url).flatMap((setting) => ['-c', setting]),
    config: { '.codex/config.toml': `${settings(url).join('\n')}\n` },
  }),
  createFile: (path) => ({
    tool: 'apply_patch',
    input: `*** Begin Patch\n*** Add File: ${path}\n+hello\n*** End Patch\n`,
  }),
  drive: ({ prompt, resume, compact, edit, enforceTrust, args = [] }, host) =>
    host.run([
      ...['exec', '--json', '--skip-git-repo-check', ...host.args],
      // Codex 0.177.3 skips an untrusted hook without a word.
      ...(enforceTrust ? [] : ['--dangerously-bypass-hook-trust']),
      ...(edit ? ['--sandbox', 'workspace-write'] : []),
      // Below the usage that the mock reports, so the history always counts as too long.
      ...(compact ? ['-c', 'model_auto_compact_token_limit=10'] : []),
      ...args,
      ...(resume ? ['resume', '--last'] : []),
      ...['--', prompt],
    ]),
};
