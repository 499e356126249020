import type { HostName } from '@waggle/hive-mind-testing/hosts';

export interface Pin {
  package: string;
  version: string;
  bin: string;
  /** Runs without `--all`. */
  byDefault?: boolean;
}

export const PINS: Record<HostName, Pin> = {
  'claude-code': { package: '@anthropic-ai/claude-code', version: '2.1.358', bin: 'claude', byDefault: true },
  codex: { package: '@openai/codex', version: '0.177.3', bin: 'codex', byDefault: true },
};
