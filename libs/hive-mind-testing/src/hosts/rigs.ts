import { claudeCode } from './claude-code.js';
import { codex } from './codex.js';
import { copilotCli } from './copilot-cli.js';
import { geminiCli } from './gemini-cli.js';
import { openclaw } from './openclaw.js';
import { opencode } from './opencode.js';
import { qwenCode } from './qwen-code.js';

export const RIGS = {
  'claude-code': claudeCode,
  codex,
  'gemini-cli': geminiCli,
  'qwen-code': qwenCode,
  'copilot-cli': copilotCli,
  opencode,
  openclaw,
};

export type HostName = keyof typeof RIGS;

export const HOST_NAMES = Object.keys(RIGS) as HostName[];
