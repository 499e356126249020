import { existsSync, mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { errorCode, errorMessage } from '@waggle/hive-mind-shim-core/internal';
import { checkStore, tryLock } from '@waggle/hive-mind-store/internal';
import { LIFECYCLES, MISHAPS } from '../runtime/event-adapter.js';
import { CLI_SCRIPT } from '../runtime/jobs.js';
import { DEFAULT_DEADLINE_MS } from '../runtime/run-hook.js';
import { findOnPath } from './find-on-path.js';
import { assertQuotable, hookCommandFor, runtimeFolder } from './hook-command.js';
import {
  type FileRecord,
  type InstallPointer,
  POINTER_VERSION,
  readPointer,
  writePointer,
} from './install-core.js';
import { discardBackup, planEdit, type PlannedEdit, revertEdit } from './managed-file.js';
import { assertServerStaged } from './mcp.js';
import { normalizeCliPath } from './paths-core.js';
import { HOOK_SCRIPT, retainRuntime, stageRuntime } from './staging.js';
import { whyHeldBack } from './store-check.js';
import { choicesOf, filesOf, recordsOf, touchedFiles } from './tool-files.js';
import { commandsOf, type Choices, type HookEntry, type HookTool, type Machine } from './tool.js';
import { noteUnfinished, sharedFolders, withUnfinishedFolders } from './unfinished.js';
import { missingFolders, removeIfEmpty } from './user-file.js';

export interface InstallOptions {
  dryRun?: boolean;
  /** An external hive-mind-cli to use, or false for the embedded store. By default, as last installed. */
  cliPath?: string | false;
  /** The host's limit for a hook, in seconds. By default, as last installed. */
  hookTimeout?: number;
  /** The bundle of the `hive-mind` command, staged for detached jobs and the MCP server. */
  cliBundle?: string;
  /** Whether the MCP server is registered too. By default, as last installed. */
  mcp?: boolean;
  /** The tool's own flags. By default, as last installed. */
  choices?: Choices;
}

export interface InstallResult {
  tool: string;
  dryRun: boolean;
  files: { path: string; change: PlannedEdit['change'] | 'reverted'; backup: string | null }[];
  commands: string[];
  manualSteps: string[];
  warnings: string[];
}

const DEFAULT_TIMEOUT_S = 5;
/** An external CLI is started several times for one prompt, which takes seconds on a busy machine. */
const CLI_PATH_TIMEOUT_S = 20;
const LOCK_WAIT_MS = 30_000;

const mishapEntries = (tool: HookTool, machine: Machine, usual: number): HookEntry['mishaps'] =>
  MISHAPS.flatMap((mishap) => {
    const known = tool.adapter.mishaps?.[mishap];
    const timeout = Math.min(usual, known?.timeout ?? usual);
    return known ? { ...known, command: hookCommandFor(tool, mishap, machine), timeout } : [];
  });

export const entriesFor = (tool: HookTool, machine: Machine, timeout = DEFAULT_TIMEOUT_S): HookEntry[] =>
  LIFECYCLES.filter((lifecycle) => tool.adapter.eventName[lifecycle] !== undefined).map((lifecycle) => ({
    lifecycle,
    command: hookCommandFor(tool, lifecycle, machine),
    timeout,
    ...(lifecycle === 'stop' && tool.adapter.mishaps && { mishaps: mishapEntries(tool, machine, timeout) }),
  }));

/** The pointer, or undefined where it is absent or malformed: our entries are known without it. */
export const findPointer = (tool: HookTool, machine: Machine): Promise<InstallPointer | undefined> =>
  readPointer(tool.paths(machine).pointerPath).catch(() => undefined);

/** `unusable` decides what happens when the data folder cannot hold the lock. */
export async function underInstallLock<T>(
  { dataDir }: Machine,
  work: () => Promise<T>,
  unusable: (cause: unknown) => Promise<T>,
): Promise<T> {
  let release: (() => void) | undefined;
  try {
    release = tryLock(dataDir, 'install', LOCK_WAIT_MS);
  } catch (error) {
    return unusable(error);
  }
  if (!release)
    throw new Error('Another hive-mind install or uninstall is running. Try again when it has finished.');
  return work().finally(release);
}

function refuseDataFolder({ dataDir }: Machine, cause: unknown): never {
  throw new Error(
    `The data folder ${dataDir} cannot be written (${errorMessage(cause)}). No config was changed. Mend it, or name another in HIVE_MIND_DATA_DIR.`,
    { cause },
  );
}

function chooseCliPath(
  wanted: InstallOptions['cliPath'],
  earlier: InstallPointer | undefined,
  machine: Machine,
): string | null {
  const path = wanted === false ? undefined : (normalizeCliPath(wanted) ?? earlier?.cli_path);
  // Hooks run in other folders and with another PATH.
  return path ? (!/[\\/]/.test(path) && findOnPath(path, machine)[0]) || resolve(path) : null;
}

/** An earlier timeout holds unless it was just the default, which follows `--cli-path`. */
function chooseTimeout(cliPath: string | null, earlier: InstallPointer | undefined): number {
  const usual = (path?: string | null): number => (path ? CLI_PATH_TIMEOUT_S : DEFAULT_TIMEOUT_S);
  const before = earlier?.hook_timeout;
  return before === undefined || before === usual(earlier?.cli_path) ? usual(cliPath) : before;
}

async function install(tool: HookTool, machine: Machine, options: InstallOptions): Promise<InstallResult> {
  const { dryRun = false, cliBundle } = options;
  const { configPath, pointerPath } = tool.paths(machine);
  const earlier = await findPointer(tool, machine);
  const now = new Date().toISOString();
  const cliPath = chooseCliPath(options.cliPath, earlier, machine);
  const timeout = options.hookTimeout ?? chooseTimeout(cliPath, earlier);
  const entries = entriesFor(tool, machine, timeout);
  if (entries.length > 0 && !tool.standIn) assertQuotable(tool, machine);
  // A home that was copied or moved holds a pointer about the old one's files.
  const own = earlier?.config_path === configPath ? earlier : undefined;
  const choices = choicesOf(tool, earlier, { ...options.choices, mcp: options.mcp });
  if (choices.mcp && !cliBundle) assertServerStaged(tool, machine);
  const [files, records] = [filesOf(tool, machine, choices), recordsOf(own)];
  const recordOf = (path: string): FileRecord | undefined =>
    records.find(({ config_path }) => config_path === path);
  const edits = files
    .filter(({ wanted }) => wanted)
    .map((file) => planEdit(file, entries, recordOf(file.path), now));
  const dropped = touchedFiles(files, records).filter(({ wanted }) => !wanted);
  const result: InstallResult = {
    tool: tool.name,
    dryRun,
    files: [
      ...edits.map(({ path, change, record }) => ({ path, change, backup: record.settings_backup })),
      ...dropped.map(({ path }) => ({ path, change: 'reverted' as const, backup: null })),
    ],
    commands: commandsOf(entries),
    manualSteps: tool.manualSteps?.(machine, choices) ?? [],
    warnings: [
      options.mcp &&
        !tool.mcp &&
        `${tool.displayName} has no known place for MCP servers, so it gets the hooks alone`,
      cliPath && !existsSync(cliPath) && `${cliPath} does not exist; turns wait in the spool until it does`,
      choices.mcp && cliPath && `the MCP server uses the embedded store, not ${cliPath}`,
      choices.mcp && tool.mcp?.warning,
    ].filter((warning) => typeof warning === 'string'),
  };
  if (dryRun) return result;

  // The runtime comes first and the config last, so that a host never sees a command that cannot run,
  // and the pointer before the config, so that an install which is killed can still be undone.
  const deadlineMs = (timeout * DEFAULT_DEADLINE_MS) / DEFAULT_TIMEOUT_S;
  const args = ['--deadline-ms', String(deadlineMs), ...(cliPath ? ['--cli-path', cliPath] : [])];
  const hooksDir = runtimeFolder(tool.name, machine);
  const written = [...edits.map(({ path }) => path), pointerPath];
  const [newFolders, shared] = [missingFolders(written), await sharedFolders(tool, machine, written)];
  const folders = withUnfinishedFolders(tool, machine, [
    ...newFolders,
    ...shared,
    ...(own?.created_folders ?? []),
  ]);
  let finish: () => void;
  try {
    finish = noteUnfinished(tool, machine, folders);
    if (tool.runtime)
      stageRuntime(tool.name, { bundle: fileURLToPath(tool.runtime), as: HOOK_SCRIPT, args }, machine);
    if (cliBundle) stageRuntime('cli', { bundle: cliBundle, as: CLI_SCRIPT }, machine);
    retainRuntime(hooksDir, pointerPath);
  } catch (error) {
    if (errorCode(error)) refuseDataFolder(machine, error);
    throw error;
  }

  for (const folder of newFolders) mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const { path, record } of edits) {
    const stale = recordOf(path);
    if (stale && stale.settings_backup !== record.settings_backup) discardBackup(stale);
  }
  const savePointer = (saved: FileRecord[]): Promise<void> =>
    writePointer(pointerPath, {
      config_path: configPath,
      settings_backup: null,
      created_by_us: false,
      ...saved.find(({ config_path }) => config_path === configPath),
      version: POINTER_VERSION,
      installed_at: own?.installed_at ?? now,
      hooks_dir: hooksDir,
      installed_hooks: entries.map(({ lifecycle }) => lifecycle),
      cli_path: cliPath,
      hook_timeout: timeout,
      created_folders: folders,
      other_files: saved.filter(({ config_path }) => config_path !== configPath),
      extra: choices,
    });
  const kept = edits.map(({ record }) => record);
  await savePointer([...kept, ...dropped.flatMap(({ record }) => record ?? [])]);
  for (const edit of [...edits].reverse()) await edit.apply();
  if (dropped.length > 0) {
    for (const file of dropped) await revertEdit(file, file.record);
    folders.forEach(removeIfEmpty);
    await savePointer(kept);
  }
  finish();

  const problem = cliPath ? undefined : (whyHeldBack(machine.dataDir) ?? checkStore(machine.dataDir));
  return { ...result, warnings: [...result.warnings, ...(problem ? [problem] : [])] };
}

/** Registers a tool's hooks, or upgrades them in place. A config that cannot be edited is refused with nothing written. */
export async function installTool(
  tool: HookTool,
  machine: Machine,
  options: InstallOptions = {},
): Promise<InstallResult> {
  const plan = await install(tool, machine, { ...options, dryRun: true });
  if (options.dryRun) return plan;
  return underInstallLock(
    machine,
    () => install(tool, machine, options),
    (cause) => refuseDataFolder(machine, cause),
  );
}
