import type { HostName } from '@waggle/hive-mind-testing/hosts';

export interface Pin {
  package: string;
  version: string;
  bin: string;
  /** Runs without `--all`. */
  byDefault?: boolean;
  /** The Node that the host needs, when the workspace's oldest will not do. */
  node?: string;
}

export const PINS: Record<HostName, Pin> = {
  'claude-code': { package: '@anthropic-ai/claude-code', version: '2.1.358', bin: 'claude', byDefault: true },
  codex: { package: '@openai/codex', version: '0.177.3', bin: 'codex', byDefault: true },
  'gemini-cli': { package: '@google/gemini-cli', version: '0.72.0', bin: 'gemini' },
  'qwen-code': { package: '@qwen-code/qwen-code', version: '0.24.4', bin: 'qwen' },
  'copilot-cli': { package: '@github/copilot', version: '1.0.102', bin: 'copilot' },
  opencode: { package: 'opencode-ai', version: '1.19.5', bin: 'opencode' },
  openclaw: { package: 'openclaw', version: '2026.9.6', bin: 'openclaw', node: '24.16' },
};
