import { dataFolder, homeFolder } from '@waggle/hive-mind-store';
import type { EventAdapter, Lifecycle } from '../runtime/event-adapter.js';

/** The surroundings of an install. Nothing in this folder reads the process's own, so tests can give others. */
export interface Machine {
  env: NodeJS.ProcessEnv;
  home: string;
  dataDir: string;
  platform: NodeJS.Platform;
  /** What stands before `/etc` and the like. */
  systemRoot: string;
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
}

/** Edits one file as text. A file that is not there is '', and a BOM is taken off first and put back after. */
export interface ConfigCodec {
  /** Adds our entries or upgrades them in place, changing nothing else. Throws if the text cannot be parsed. */
  register(text: string, entries: readonly HookEntry[]): string;
  /** Takes out our entries, and what only held them unless `original` had it. Gives '' if that leaves nothing. */
  unregister(text: string, original: string): string;
  /** Whether the text holds anything of ours. */
  isRegistered(text: string): boolean;
}

export interface ManagedFile {
  path: string;
  codec: ConfigCodec;
}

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

/** How the host runs a command string: through a POSIX shell, split into words, or on Windows in one of its shells. */
export interface CommandStyle {
  posix: 'shell' | 'quiet-shell' | 'words';
  windows: 'cmd' | 'powershell' | 'words';
}

export interface SampleTurn {
  cwd: string;
  session: string;
  prompt: string;
  reply: string;
}

/** All that differs between hosts at install time. */
export interface HookTool {
  readonly name: string;
  readonly displayName: string;
  readonly adapter: EventAdapter;
  readonly codec: ConfigCodec;
  /** The bundle of the tool's `hooks.ts`, which install stages. */
  readonly runtime: URL;
  readonly commandStyle?: Partial<CommandStyle>;
  /** The host's executable, by which it is detected before it has a folder. */
  readonly executable?: string;
  paths(machine: Machine): ToolPaths;
  /** What the host would send for one moment of a turn. `verify` and `demo` play it through the installed commands. */
  samplePayload(lifecycle: Lifecycle, turn: SampleTurn): unknown;
  /** What the user must still do after installing. */
  manualSteps?(machine: Machine): string[];
  /** Whatever in the host would make the installed hooks do nothing. */
  diagnose?(machine: Machine): Check[];
  /** What the user must know of an uninstall that changed the config's text from `before` to `after`. */
  afterUninstall?(before: string, after: string): string[];
}
