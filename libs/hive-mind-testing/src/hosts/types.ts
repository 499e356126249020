import type { ToolCall } from './mock-model.js';
import type { Environment, Job, Outcome } from './process.js';
import type { WireFormat } from './wire-formats.js';

export interface Turn {
  /** A scratch home. Hooks load from it exactly as it configures them. */
  home: string;
  cwd: string;
  prompt: string;
  /** What the model answers. */
  reply: string;
  /** Continues the last session. */
  resume?: boolean;
  /** Compacts the resumed session before the prompt. */
  compact?: boolean;
  /** A file, relative to `cwd`, that the model creates with the host's own tool before it replies. */
  edit?: string;
  /** Another tool that the model calls before it replies, once the host offers it. */
  call?: ToolCall;
  /** Leaves the host's review of hooks on, where it has one. */
  enforceTrust?: boolean;
  /** OpenClaw's way in: the web chat (the default) or `openclaw agent`. */
  via?: 'chat' | 'agent';
  env?: Environment;
  args?: string[];
}

export interface TurnResult extends Outcome {
  /** The body of each model request, as sent. */
  requests: string[];
}

/** What points a host at a mock model. */
export interface Connection {
  env: Environment;
  args?: string[];
  /** File contents by path in the home, for settings that `env` and `args` cannot give. */
  config?: Record<string, string>;
}

/** The options of a turn that not every host can honour. */
export const FEATURES = ['resume', 'compact', 'edit', 'via'] as const;

export interface Rig {
  wire: WireFormat;
  features: readonly (typeof FEATURES)[number][];
  timeoutMs?: number;
  connect(url: string, home: string): Connection | Promise<Connection>;
  createFile?(path: string): ToolCall;
  drive(turn: Turn, host: Launcher): Promise<Outcome>;
}

/** A host that is pointed at the mock, in the turn's home and folder. */
export interface Launcher {
  /** The connection's arguments, for the rig to place. */
  args: string[];
  config: Record<string, string>;
  run(args: string[]): Promise<Outcome>;
  serve(args: string[]): Job;
}

export const FAKE_KEY = 'fake-key-for-tests';
