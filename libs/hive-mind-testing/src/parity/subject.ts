import {
  type HookTool,
  installTool,
  type Lifecycle,
  machineOf,
  uninstallTool,
} from '@waggle/hive-mind-hooks-core';
import type { ScratchHome } from '../scratch-home.js';

/** Config files in the host's own syntax, and what people and hosts do to them. */
export interface ConfigSamples {
  /** Configs that have been in use, with `echo mine` hooks under our events. The first is the tidy one. */
  livedIn: [string, ...string[]];
  /** Files that cannot be edited safely. */
  broken: string[];
  /** The user's own later change. It must work on a file that we created too. */
  laterEdit(text: string): string;
  /** The host loads the file and writes it back, dropping what it does not understand. */
  rewrite(text: string): string;
  /** The commands under an event, in order, read without the product's help. A plugin's entry has none. */
  commandsUnder?(text: string, event: string): string[];
  /** The file's value, for comparing files whose layout may differ. */
  parse(text: string): unknown;
}

/** A sample's first turn, in which a test fails and `cart.js` is edited, and how to end it there, as a kill would. */
export interface CutOff {
  sample: string;
  /** Its JSON Lines files are cut before the first line that holds this, and its dumps are followed by `sql`. */
  before?: string;
  sql?: string;
  /** In place of those, for files of another kind. */
  change?(text: string, file: string): string;
  /** What the hook is sent for the prompt. By default, the sample's first such call. */
  event?(cwd: string): object;
  /** For a tool that does not record what came of a command. */
  hasNoResults?: boolean;
}

/** What a tool library tells the parity suite. */
export interface ParitySubject {
  tool: HookTool;
  bin: URL;
  /** Relative to the home folder. */
  configPath: string;
  /** The file that lists the host's MCP servers, likewise. */
  mcpPath?: string;
  homeVariable?: string;
  /** Left out where the file is wholly ours. */
  configs?: ConfigSamples;
  /** For a tool that works in no folder, so that all its turns share one memory. */
  hasNoProjects?: boolean;
  /** Payloads of one real turn, and the prompt and reply in them. */
  recorded?: Partial<Record<Lifecycle, unknown>> & { prompt: string; reply: string };
  /** Left out for a tool that does not record a turn's work. */
  cutOff?: CutOff;
  /** The exact output that the host accepts for memory at one of its events. By default, the adapter's. */
  injects?(memory: string, event: string): unknown;
  /** The checks of `verify` that fail until the user has taken a manual step. */
  manualChecks?: string[];
}

/** The `injects` of Claude Code, and of the hosts that took over its format. */
export const asHookSpecificOutput = (additionalContext: string, hookEventName: string): object => ({
  hookSpecificOutput: { hookEventName, additionalContext },
});

export const eventsOf = ({ adapter }: HookTool): [Lifecycle, string][] =>
  Object.entries(adapter.eventName).filter((pair): pair is [Lifecycle, string] => pair[1] !== undefined);

/** Everything in the home but our own data folder. */
export const hostFiles = (box: ScratchHome): Record<string, string> =>
  Object.fromEntries(Object.entries(box.snapshot()).filter(([path]) => !path.startsWith('.hive-mind/')));

interface Installer {
  install(box: ScratchHome): Promise<unknown>;
  uninstall(box: ScratchHome): Promise<unknown>;
  pointerPath(box: ScratchHome): string;
}

/** The installer's steps for one tool, in a scratch home. */
export const installerOf = (tool: HookTool): Installer => ({
  install: (box) => installTool(tool, machineOf(box.env)),
  uninstall: (box) => uninstallTool(tool, machineOf(box.env)),
  pointerPath: (box) => tool.paths(machineOf(box.env)).pointerPath,
});
