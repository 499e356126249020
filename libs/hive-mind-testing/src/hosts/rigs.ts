import { claudeCode } from './claude-code.js';
import { codex } from './codex.js';

export const RIGS = {
  'claude-code': claudeCode,
  codex,
};

export type HostName = keyof typeof RIGS;

export const HOST_NAMES = Object.keys(RIGS) as HostName[];
