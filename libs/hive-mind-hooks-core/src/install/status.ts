import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { errorMessage, readTextFile } from '@waggle/hive-mind-shim-core/internal';
import { type Health, readHealth } from '../runtime/health.js';
import { CLI_SCRIPT } from '../runtime/jobs.js';
import { findOnPath } from './find-on-path.js';
import { launcherArgv, launcherPath, runtimeFolder } from './hook-command.js';
import type { InstallPointer } from './install-core.js';
import { entriesFor, findPointer } from './install.js';
import { drainsInput, WHICH_NODE } from './launcher.js';
import { mcpFiles } from './mcp.js';
import { LOADER_SCRIPT } from './loader.js';
import { alteredFile, HOOK_SCRIPT } from './staging.js';
import { choicesOf, filesOf, formerMachine, holdsOurs } from './tool-files.js';
import {
  commandsOf,
  type Check,
  type Choices,
  type HookEntry,
  type HookTool,
  type Machine,
  type ManagedFile,
} from './tool.js';
import { isUnfinished } from './unfinished.js';
import { readUserFile, withText } from './user-file.js';

export interface ToolStatus extends Health {
  tool: string;
  detected: boolean;
  installed: boolean;
  /** False for a host without hooks, which saves and recalls only on request. */
  hooks: boolean;
  /** Whether the MCP server was registered. */
  mcp: boolean;
  configPath: string;
  /** The external CLI that this tool's memory goes to, if any. */
  cliPath: string | null;
  /** What keeps the hooks from working now. */
  problems: string[];
}

const REPLIES_MISSED = 5;

export const isDetected = (tool: HookTool, machine: Machine): boolean =>
  (tool.isPresent?.(machine) ?? existsSync(tool.paths(machine).home)) ||
  (tool.executable !== undefined && findOnPath(tool.executable, machine).length > 0);

/** Whether an uninstall would find anything: a pointer, entries that have lost theirs, or a run that was killed. */
export function isInstalled(tool: HookTool, machine: Machine): boolean {
  const { pointerPath } = tool.paths(machine);
  try {
    return (
      existsSync(pointerPath) ||
      isUnfinished(tool, machine) ||
      formerMachine(tool, machine) !== undefined ||
      filesOf(tool, machine, choicesOf(tool)).some(holdsOurs)
    );
  } catch {
    return false;
  }
}

/** The machine as it was at install: the commands carry that data folder, whatever the environment says now. */
export const asInstalled = (machine: Machine, pointer: InstallPointer | undefined): Machine =>
  pointer?.hooks_dir ? { ...machine, dataDir: dirname(dirname(pointer.hooks_dir)) } : machine;

const reinstall = ({ name }: HookTool): string => `Run \`hive-mind install ${name}\``;

function checkEntries(
  tool: HookTool,
  what: 'hooks' | 'MCP server',
  listFiles: () => ManagedFile[],
  entries: HookEntry[] = [],
): Check {
  const [name, count] = what === 'hooks' ? ['entries', commandsOf(entries).length] : ['MCP entry', 'the'];
  try {
    const files = listFiles().filter(({ wanted }) => wanted !== false);
    const earlier = entries.map((entry) => ({ ...entry, mishaps: undefined }));
    for (const { path, codec } of files) {
      const found = withText(path, readUserFile(path), (text): Omit<Check, 'name'> | undefined => {
        const holds = (wanted: HookEntry[]): boolean =>
          codec.isIntact?.(text, wanted) ?? codec.register(text, wanted) === text;
        if (!codec.isRegistered(text)) return { level: 'fail', detail: `has no hive-mind ${what}` };
        if (holds(entries)) return undefined;
        return holds(earlier)
          ? { level: 'warn', detail: 'lacks the hooks for a failed command or a turn that is cut short' }
          : {
              level: 'fail',
              detail: `has ${what === 'hooks' ? 'missing or' : 'an'} altered hive-mind ${what}`,
            };
      });
      if (found) return { name, level: found.level, detail: `${path} ${found.detail}. ${reinstall(tool)}` };
    }
    return { name, level: 'ok', detail: `${count} ${what} in ${files[0]?.path}` };
  } catch (error) {
    return { name, level: 'fail', detail: errorMessage(error) };
  }
}

function checkRuntime(tool: HookTool, machine: Machine, name: string, ...scripts: string[]): Check {
  const folder = runtimeFolder(name, machine);
  const files = [
    launcherPath(name, machine),
    ...[...scripts, 'sqlite.node'].map((file) => join(folder, file)),
  ];
  const missing = files.find((file) => !existsSync(file));
  if (missing)
    return {
      name: 'runtime',
      level: 'fail',
      detail: `the runtime is missing ${missing}. ${reinstall(tool)}`,
    };
  if (drainsInput(readTextFile(launcherPath(name, machine)) ?? ''))
    return { name: 'runtime', level: 'fail', detail: `the launcher loses its input. ${reinstall(tool)}` };
  const [program, ...args] = launcherArgv(name, machine);
  const node = spawnSync(program, [...args, WHICH_NODE], {
    env: machine.env,
    encoding: 'utf8',
  }).stdout?.trim();
  const altered = node && alteredFile(folder);
  if (altered)
    return {
      name: 'runtime',
      level: 'fail',
      detail: `the runtime in ${folder} is damaged (${altered}). ${reinstall(tool)}`,
    };
  return node
    ? { name: 'runtime', level: 'ok', detail: `${folder}, on ${node}` }
    : { name: 'runtime', level: 'fail', detail: `the launcher finds no Node. ${reinstall(tool)}` };
}

/** The checks that run neither a hook nor the host. */
export function checkInstall(tool: HookTool, machine: Machine, pointer: InstallPointer | undefined): Check[] {
  const installed = asInstalled(machine, pointer);
  const choices = choicesOf(tool, pointer);
  const checks: Check[] = [];
  if (tool.runtime) {
    const files = (): ManagedFile[] => filesOf({ ...tool, mcp: undefined }, installed, choices);
    checks.push(
      checkEntries(tool, 'hooks', files, entriesFor(tool, installed, pointer?.hook_timeout)),
      checkRuntime(tool, installed, tool.name, LOADER_SCRIPT, HOOK_SCRIPT),
    );
  }
  if (choices.mcp) {
    checks.push(
      checkEntries(tool, 'MCP server', () => mcpFiles(tool, installed)),
      checkRuntime(tool, installed, 'cli', CLI_SCRIPT),
    );
  }
  if (installed.dataDir !== machine.dataDir) {
    const detail = `its hooks use ${installed.dataDir}, not ${machine.dataDir}`;
    checks.push({ name: 'data folder', level: 'warn', detail });
  }
  if ((readHealth(installed.dataDir, tool.name).promptsWithoutReply ?? 0) >= REPLIES_MISSED) {
    const detail = `replies are missing: the last ${REPLIES_MISSED} prompts or more arrived without one`;
    checks.push({ name: 'replies', level: 'warn', detail });
  }
  return checks;
}

/** What the host would do with the hooks. */
export function diagnoseHost(tool: HookTool, machine: Machine, choices: Choices): Check[] {
  try {
    return tool.diagnose?.(machine, choices) ?? [];
  } catch (error) {
    return [{ name: 'host', level: 'fail', detail: errorMessage(error) }];
  }
}

export async function toolStatus(tool: HookTool, machine: Machine): Promise<ToolStatus> {
  const pointer = await findPointer(tool, machine);
  const installed = isInstalled(tool, machine);
  const quietly = { ...asInstalled(machine, pointer), runsHosts: false };
  const hostFaults = installed
    ? diagnoseHost(tool, quietly, choicesOf(tool, pointer)).filter(({ level }) => level === 'fail')
    : [];
  const checks = installed ? [...checkInstall(tool, machine, pointer), ...hostFaults] : [];
  return {
    tool: tool.name,
    detected: isDetected(tool, machine),
    installed,
    hooks: tool.runtime !== undefined,
    mcp: installed && choicesOf(tool, pointer).mcp === true,
    configPath: tool.paths(machine).configPath,
    cliPath: pointer?.cli_path ?? null,
    ...readHealth(asInstalled(machine, pointer).dataDir, tool.name),
    problems: [...new Set(checks.filter(({ level }) => level !== 'ok').map(({ detail }) => detail))],
  };
}
