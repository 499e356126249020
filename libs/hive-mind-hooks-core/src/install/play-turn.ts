import { spawnSync } from 'node:child_process';
import { isRecord, safeJsonParse } from '@waggle/hive-mind-shim-core';
import type { Lifecycle } from '../runtime/event-adapter.js';
import { hookCommandFor } from './hook-command.js';
import type { HookTool, Machine, SampleTurn } from './tool.js';

const stringsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : isRecord(value) ? Object.values(value).flatMap(stringsIn) : [];

/** Sends one sample event through the installed command, as the host would, and gives the memory in its output. */
export function playEvent(tool: HookTool, machine: Machine, lifecycle: Lifecycle, turn: SampleTurn): string {
  if (tool.adapter.eventName[lifecycle] === undefined) return '';
  const viaPowerShell = machine.platform === 'win32' && tool.commandStyle?.windows === 'powershell';
  const { status, stdout, error } = spawnSync(hookCommandFor(tool, lifecycle, machine), {
    shell: viaPowerShell ? 'powershell.exe' : true,
    cwd: turn.cwd,
    env: machine.env,
    input: JSON.stringify(tool.samplePayload(lifecycle, turn)),
    encoding: 'utf8',
    timeout: 300_000,
  });
  if (status !== 0) throw new Error(`the ${lifecycle} hook failed: ${error?.message ?? `exit ${status}`}`);
  return stringsIn(safeJsonParse(stdout)).find((text) => text.includes('<hive-mind-memory>')) ?? '';
}

/** The payload that `commonAdapter` reads. */
export const commonPayload =
  ({ eventName }: HookTool['adapter']): HookTool['samplePayload'] =>
  (lifecycle, { cwd, session, prompt, reply }) => ({
    hook_event_name: eventName[lifecycle],
    session_id: session,
    cwd,
    ...(lifecycle === 'user-prompt-submit' && { prompt }),
    ...(lifecycle === 'stop' && { last_assistant_message: reply }),
  });
