import { claudeCode } from './claude-code.js';
import { cline } from './cline.js';
import { codex } from './codex.js';
import { copilotCli } from './copilot-cli.js';
import { droid } from './droid.js';
import { geminiCli } from './gemini-cli.js';
import { hermes } from './hermes.js';
import { kilo } from './kilo.js';
import type { ToolCall } from './mock-model.js';
import { openclaw } from './openclaw.js';
import { opencode } from './opencode.js';
import { pi } from './pi.js';
import { qwenCode } from './qwen-code.js';

export const RIGS = {
  'claude-code': claudeCode,
  codex,
  'gemini-cli': geminiCli,
  'qwen-code': qwenCode,
  'copilot-cli': copilotCli,
  opencode,
  openclaw,
  hermes,
  pi,
  kilo,
  cline,
  droid,
};

export type HostName = keyof typeof RIGS;

export const HOST_NAMES = Object.keys(RIGS) as HostName[];

/** The call with which a model has this host create a file. */
export function createFile(name: HostName, path: string): ToolCall {
  const call = RIGS[name].createFile?.(path);
  if (!call) throw new Error(`The ${name} rig has no \`createFile\`.`);
  return call;
}
