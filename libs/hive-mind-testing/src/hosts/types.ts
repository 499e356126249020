import type { ToolCall } from './mock-model.js';
import type { Environment, Outcome } from './process.js';
import type { WireFormat } from './wire-formats.js';

export interface Turn {
  /** A scratch home. Hooks load from it exactly as it configures them. */
  home: string;
  cwd: string;
  prompt: string;
  /** What the model answers. */
  reply: string;
  /** A session id, or `last`. */
  resume?: string;
  /** Compacts the resumed session before the prompt. */
  compact?: boolean;
  /** A file, relative to `cwd`, that the model creates with the host's own tool before it replies. */
  edit?: string;
  /** Leaves the host's review of hooks on, where it has one. */
  enforceTrust?: boolean;
  env?: Environment;
  args?: string[];
  timeoutMs?: number;
}

export interface TurnResult extends Outcome {
  /** The body of each model request, as sent. */
  requests: string[];
}

/** What points a host at a mock model. */
export interface Connection {
  env: Environment;
  args?: string[];
  /** The same as `args`, for a caller that cannot pass any: file contents by path in the home. */
  config?: Record<string, string>;
}

/** The options of a turn that not every host can honour. */
export const FEATURES = ['resume', 'compact', 'edit'] as const;

export interface Rig {
  wire: WireFormat;
  features: readonly (typeof FEATURES)[number][];
  connect(url: string, home: string): Connection;
  createFile?(path: string): ToolCall;
  drive(turn: Turn, host: Launcher): Promise<Outcome>;
}

/** A host that is pointed at the mock, in the turn's home and folder. */
export interface Launcher {
  /** The connection's arguments, for the rig to place. */
  args: string[];
  run(args: string[]): Promise<Outcome>;
}

export const FAKE_KEY = 'fake-key-for-tests';
