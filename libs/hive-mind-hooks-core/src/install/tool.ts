import { dataFolder } from '@waggle/hive-mind-store';
import { homeFolder } from '@waggle/hive-mind-store/internal';
import type { Headless, History } from '../history.js';
import type { EventAdapter, Lifecycle } from '../runtime/event-adapter.js';

/** The surroundings of an install, which tests can replace. */
export interface Machine {
  env: NodeJS.ProcessEnv;
  home: string;
  dataDir: string;
  platform: NodeJS.Platform;
  /** What stands before `/etc` and the like. */
  systemRoot: string;
  /** False where a diagnosis must be quick, and so starts no host. */
  runsHosts?: boolean;
  /** For a diagnosis: the project whose own settings for the host count too. */
  projectFolder?: string;
}

export const machineOf = (env: NodeJS.ProcessEnv = process.env): Machine => ({
  env,
  home: homeFolder(env),
  dataDir: dataFolder(env),
  platform: process.platform,
  systemRoot: '/',
});

export interface HookEntry {
  lifecycle: Lifecycle;
  command: string;
  /** In seconds. */
  timeout: number;
  /** On the entry for `stop`: further entries, for the host's events about mishaps. */
  mishaps?: { event: string; matcher?: string; command: string; timeout: number }[];
}

export const commandsOf = (entries: readonly HookEntry[]): string[] =>
  entries.flatMap((entry) => [entry, ...(entry.mishaps ?? [])].map(({ command }) => command));

/** Edits one file as text. A file that is not there is '', and a BOM is taken off first and put back after. */
export interface ConfigCodec {
  /** Adds our entries or upgrades them in place, changing nothing else. Throws if the text cannot be parsed. */
  register(text: string, entries: readonly HookEntry[]): string;
  /** Takes out our entries, and what only held them unless `original` had it. Gives '' if that leaves nothing. */
  unregister(text: string, original: string): string;
  /** Whether the text holds anything of ours. */
  isRegistered(text: string): boolean;
  /** Whether our part is whole. By default, whether `register` would leave the text as it is. */
  isIntact?(text: string, entries: readonly HookEntry[]): boolean;
}

export interface ManagedFile {
  path: string;
  codec: ConfigCodec;
  /** False where the install's flags leave this part out. Whatever an earlier install put there is taken back. */
  wanted?: boolean;
}

/** An install option of one tool's own. A later install without it keeps the last choice. */
export interface InstallFlag {
  /** As in `--surface`, without the dashes. */
  name: string;
  description: string;
  /** The default first. With true and false it is a switch, which `--no-<name>` turns off. */
  values: readonly [string, ...string[]] | readonly [boolean, boolean];
}

/** The value of each flag, by its name. */
export type Choices = Record<string, string | boolean | undefined>;

export interface ToolPaths {
  /** The host's own folder. A tool counts as detected when it exists. */
  home: string;
  configPath: string;
  pointerPath: string;
}

export interface Check {
  name: string;
  /** `fail` is anything that makes hooks do nothing. */
  level: 'ok' | 'warn' | 'fail';
  detail: string;
}

/**
 * How the host runs a command string: through a POSIX shell, split into words, or on Windows in one of its shells.
 * The form for `cmd` also runs in PowerShell and Git Bash.
 */
export interface CommandStyle {
  posix: 'shell' | 'quiet-shell' | 'words';
  windows: 'cmd' | 'powershell' | 'words';
}

export interface SampleTurn {
  cwd: string;
  session: string;
  prompt: string;
  reply: string;
  /** The file that holds the tool's `sampleTranscript`. */
  transcript?: string;
}

export type McpLaunch = { command: string; args: string[] };

/** How a host is told of the MCP server. */
export interface McpHost {
  /** Its parts of the host's files, which can be the files that hold the hooks. */
  files(machine: Machine, launch: McpLaunch): ManagedFile[];
  /** True for a host that starts its servers in no project's folder. */
  readonly projectless?: boolean;
  /** What the user must know before relying on it. */
  readonly warning?: string;
  /** Why an `install --mcp` that names no tool must leave this host out, for one that needs a choice of its own. */
  readonly whyOnlyByName?: string;
}

/** All that differs between hosts at install time. */
export interface HookTool {
  readonly name: string;
  readonly displayName: string;
  readonly adapter: EventAdapter;
  /** Edits the config. A tool has either this or `files`. */
  readonly codec?: ConfigCodec;
  /** The bundle of the tool's `hooks.ts`, which install stages. A host without hooks has none. */
  readonly runtime?: URL;
  readonly mcp?: McpHost;
  readonly commandStyle?: Partial<CommandStyle>;
  /** The host's executable, by which it is detected before it has a folder. */
  readonly executable?: string;
  readonly flags?: readonly InstallFlag[];
  readonly history?: History;
  /** The host's own command that reopens a session, as words. */
  resumeCommand?(session: string): string[];
  headless?(machine: Machine): Headless;
  paths(machine: Machine): ToolPaths;
  /** Variables that move those paths, but did not in an earlier release. Uninstall also looks where that one wrote. */
  readonly formerlyIgnored?: readonly string[];
  /** For a host that shares its folder with another: whether what is there is its own. */
  isPresent?(machine: Machine): boolean;
  /**
   * All that an install may edit, for a tool that needs more than `codec` on its config. Several parts can share
   * a path. Files are written last to first and given back first to last, so list a file before those it names.
   */
  files?(machine: Machine, choices: Choices): ManagedFile[];
  /** What the host would send for one moment of a turn. `verify` and `demo` play it through the installed commands. */
  samplePayload(lifecycle: Lifecycle, turn: SampleTurn): unknown;
  /** The transcript of that turn, for a host whose payloads do not carry the reply. */
  sampleTranscript?(turn: SampleTurn): string;
  /**
   * For a tool that runs inside its host: a script and its arguments, which load the installed plugin and call it
   * as the host would. The script also gets the lifecycle, and a `SampleTurn` on stdin.
   */
  standIn?(machine: Machine): [URL, ...string[]];
  /** What the user must still do after installing. */
  manualSteps?(machine: Machine, choices: Choices): string[];
  /** Whatever in the host would make the installed hooks do nothing. */
  diagnose?(machine: Machine, choices: Choices): Check[];
  /** What the user must know of an uninstall that changed the config's text from `before` to `after`. */
  afterUninstall?(before: string, after: string): string[];
}
