import type { ShimSource, Speaker } from '@waggle/hive-mind-shim-core';
import type { Settings, SettingSpec } from '@waggle/hive-mind-store';
import type { OwnFiles } from './own-files.js';
import type { TailOptions } from './read-tail.js';
import type { RecordedTurn } from './recorded-turn.js';
import type { RecordedWork } from './recorded-work.js';
import type { SessionState } from './session-state.js';

export const LIFECYCLES = ['session-start', 'user-prompt-submit', 'stop', 'pre-compact'] as const;
export type Lifecycle = (typeof LIFECYCLES)[number];

/** Moments that only some hosts have an event for: a turn that ends without a reply, and a command that fails. */
export const MISHAPS = ['cut-short', 'command-failed'] as const;
export type Mishap = (typeof MISHAPS)[number];

export interface AdapterContext {
  env: NodeJS.ProcessEnv;
  settings: Settings;
  /** The end of a text file such as a transcript, from a whole line on; '' if it is not there. */
  readFile(path: string, options?: TailOptions): Promise<string>;
}

/** A prompt that a hook has heard. The session keeps no text, so it can only be recognised. */
export interface SentPrompt {
  at: string;
  /** The host's id for its turn, if there is one. */
  hostId?: string;
  matches(text: string): boolean;
}

/** All that differs between hosts at run time. A payload is whatever the host sent: assume nothing of it. */
export interface EventAdapter {
  readonly source: ShimSource;
  /** The host's name for each moment; undefined where it has none. */
  readonly eventName: Record<Lifecycle, string | undefined>;
  /** The host's events for mishaps. `matcher` limits one to the shell tool, and `timeout` is the most that the host allows. */
  readonly mishaps?: Partial<Record<Mishap, { event: string; matcher?: string; timeout?: number }>>;
  /** Undefined when no folder is open. The turn is then kept apart from every project. */
  extractCwd(payload: unknown, env: NodeJS.ProcessEnv): string | undefined;
  /** The folder in which the session began, for a host whose `cwd` follows the model's own `cd`. */
  extractOpened?(payload: unknown, env: NodeJS.ProcessEnv): string | undefined;
  extractSessionId(payload: unknown): string | undefined;
  extractPrompt(payload: unknown): string | undefined;
  extractResponse(
    payload: unknown,
    context: AdapterContext & { session: SessionState },
  ): Promise<string | undefined> | string | undefined;
  /** The uid of a reply's parent, for a host that names one. Otherwise it is the turn's prompt. */
  extractParent?(payload: unknown): string | undefined;
  /** The id that a prompt and its reply share. Without one, turns are counted in each session. */
  extractTurnId?(payload: unknown): string | undefined;
  /** For a host without such an id: whether a prompt came in mid-turn. `opening` has the ids of the turn's first. */
  isMidTurn?(payload: unknown, opening: unknown): boolean;
  /** True when another hook sent the model back to work, so that this reply adds to the turn's earlier one. */
  continuesReply?(payload: unknown): boolean;
  /** Where the message came from, such as `telegram`. */
  extractChannel?(payload: unknown): string | undefined;
  /** The files that the turn changed. It is asked where `readTurns` does not find the turn. */
  extractFiles?(payload: unknown, context: AdapterContext): Promise<string[]> | string[];
  /** Whose words began the turn; by default the user's. The store decides what follows from that. */
  extractSpeaker?(
    payload: unknown,
    lifecycle: Lifecycle,
    context: AdapterContext & { session: SessionState },
  ): Speaker | undefined;
  /**
   * For a host that sends an expanded template just as it does typed words. Each prompt is kept as a template's until
   * this finds what was typed, and by whom. It is asked at the end of the turn, or else with the next prompt.
   */
  confirmPrompt?(payload: unknown, sent: SentPrompt): { text: string; speaker: Speaker } | undefined;
  /** The last turns of the host's own record: those with this id, after any that the user has just taken back. */
  readTurns?(payload: unknown, hostId: string): RecordedTurn[];
  /** The file or database that holds the session, for a payload without a `transcript_path`. */
  locateRecord?(payload: unknown, env: NodeJS.ProcessEnv): string | undefined;
  /** For a host without `readTurns`: the work of the turn that began with this prompt, from the payload or that record. */
  readWork?(
    payload: unknown,
    sent: SentPrompt,
    record: string,
  ): Promise<RecordedWork | undefined> | RecordedWork | undefined;
  /** How the turn ended, where the event itself says so. At the usual end of a turn, its text is then no reply. */
  extractEnding?(payload: unknown): 'interrupted' | 'limit' | 'failed' | undefined;
  /** The command of a `command-failed` event. */
  extractFailure?(payload: unknown): { line: string; output: string } | undefined;
  /** True for an event that is not this tool's, such as another host's run of its hooks. */
  ignores?(payload: unknown, lifecycle: Lifecycle, context: AdapterContext): boolean;
  /** True for a session start at which the model has lost what it was given, as after a compaction. */
  startsAfresh?(payload: unknown): boolean;
  /** For a host with no event for a compaction: a name for the latest one, if a prompt can tell that there was one. */
  lastCompaction?(payload: unknown, context: AdapterContext): string | undefined;
  /**
   * For a host whose session start is not enough. With `start-or-prompt`, a prompt gives the brief whenever the model
   * lacks it, as after a compaction that no start follows. With `prompt`, a start never gives it.
   */
  readonly briefsAt?: 'start-or-prompt' | 'prompt';
  /** True for the start of a new session that can run alongside its first prompt. Only one of them gives the brief. */
  racesFirstPrompt?(payload: unknown): boolean;
  /** The output that carries memory to the model. Without it the host is given none. */
  formatInject?(additionalContext: string, lifecycle: Lifecycle): unknown;
  /** Adds to an output, which may be undefined, a line that the host shows to the user and not to the model. */
  formatNotice?(line: string, output: unknown): unknown;
  /** For a host that shows such a line only at a turn's end. */
  readonly showsNoticesAt?: 'stop';
  /** The output when there is nothing to say, for a host that wants one. */
  formatNeutral?(lifecycle: Lifecycle): unknown;
  /** False for a host that drops injected text after each turn, so that memory must be given every time. */
  readonly replaysContext?: boolean;
  /** Keys of projects to recall from besides the turn's own, for a tool that works in none. */
  alsoRecallsFrom?(settings: Settings): readonly string[] | 'all';
  /** The host's own rule and memory files. `root` is the project's folder, if there is one. */
  ownFiles?(root: string | undefined, env: NodeJS.ProcessEnv): OwnFiles;
  /** Settings of this tool's own, named `<tool>.<setting>`. */
  readonly settings?: Record<string, SettingSpec>;
}
