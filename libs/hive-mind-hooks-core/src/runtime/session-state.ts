import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Project, Speaker, Work } from '@waggle/hive-mind-shim-core';
import {
  DAY_MS,
  isRecord,
  listFolder,
  readJsonFile,
  readTextFile,
  removeFile,
  safeJsonParse,
  stableHash,
  writeStateFile,
} from '@waggle/hive-mind-shim-core/internal';
import type { GivenBlock } from '@waggle/hive-mind-store/internal';

/** What one hook tells the next in the same session. It holds ids, hashes and its project, never text. */
export interface SessionState {
  /** Keeps counted turns apart from those of a state that was lost. */
  epoch: string;
  turns: number;
  /** Frames that the model has in its context: those given to it, and those said in this session. */
  seen: number[];
  said: number[];
  /** Frames that it has been given in part, and the marks of those parts. */
  glimpsed: number[];
  told: string[];
  /** Every block that it has been given, for the viewer. A compaction leaves these. */
  given?: GivenBlock[];
  /** What its prompts have been given, and how many prompts there have been. */
  spentChars: number;
  prompts: number;
  briefed: boolean;
  /** Whether the brief left out rules or notes. */
  leftOut?: boolean;
  /** The rules that the user is yet to hear of. */
  untold?: number[];
  /** Set from a compaction's announcement until the session start that follows it. */
  compacting?: boolean;
  /** Turns since a model last drew learnings from this session. */
  unlearnt: number;
  /** Whether a prompt has been matched against memory since the last compaction. */
  recalled: boolean;
  /** The latest turn. `parts` are the ids of its asides and plan that have been saved. */
  last?: {
    hostTurn?: string;
    turn: string;
    prompt: string;
    reply?: string;
    speaker?: Speaker;
    parts?: string[];
    at?: number;
    /** How its host said that it was cut short. */
    ending?: Work['ending'];
    /** Capture was off at some point of it, so nothing of it is saved later. */
    keptOut?: boolean;
    /** When its prompt came, while that waits for the adapter's `confirmPrompt`. */
    unconfirmed?: string;
  };
  /** As they were when its folder was last there. */
  home?: { project: Project; keptOut: boolean };
  /** Set once anyone but the user has written in the session. */
  shared?: boolean;
}

const LISTS = ['seen', 'said', 'glimpsed', 'told'] as const;
const MAX_SEEN = 2000;
const MAX_FILES = 4000;
const KEEP_DAYS = 30;

const nothingGiven = (): Pick<SessionState, 'seen' | 'glimpsed' | 'told' | 'spentChars' | 'briefed'> => ({
  seen: [],
  glimpsed: [],
  told: [],
  spentChars: 0,
  briefed: false,
});

const noContext = (): ReturnType<typeof nothingGiven> & Pick<SessionState, 'said' | 'recalled'> => ({
  ...nothingGiven(),
  said: [],
  recalled: false,
});

function newSession(): SessionState {
  const epoch = Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
  return { epoch, turns: 0, unlearnt: 0, prompts: 0, ...noContext() };
}

function readPart(path: string): object {
  try {
    const text = readTextFile(path);
    // A read can fall into the instant in which another hook writes over the file.
    const saved = text === undefined ? undefined : (safeJsonParse(text) ?? readJsonFile(path));
    return isRecord(saved) &&
      LISTS.every((list) => Array.isArray(saved[list] ?? [])) &&
      Array.isArray(saved.given ?? [])
      ? saved
      : {};
  } catch {
    return {};
  }
}

/**
 * A session start can run alongside the first prompt (Copilot CLI 1.0.102), and must not write over its turn.
 * So the turns have a file of their own.
 */
const partsOf = ({ epoch, turns, prompts, unlearnt, last, shared, ...context }: SessionState): string[] => [
  JSON.stringify({ epoch, turns, prompts, unlearnt, last, shared }),
  JSON.stringify({
    ...context,
    ...Object.fromEntries(LISTS.map((list) => [list, context[list].slice(-MAX_SEEN)])),
  }),
];

/** Writes the fields that this hook has changed, and keeps what another has saved meanwhile. */
function savePart(path: string, before: string, after: string): void {
  if (after === before) return;
  const old: Record<string, unknown> = JSON.parse(before);
  const own: Record<string, unknown> = JSON.parse(after);
  const changed = Object.keys({ ...old, ...own })
    .filter((name) => JSON.stringify(old[name]) !== JSON.stringify(own[name]))
    .map((name) => [name, own[name]]);
  writeStateFile(path, JSON.stringify({ ...own, ...readPart(path), ...Object.fromEntries(changed) }));
}

export function openSession(
  dataDir: string,
  tool: string,
  id: string,
): { session: SessionState; save(): void } {
  const name = join(dataDir, 'sessions', stableHash(`${tool} ${id}`));
  const paths = [`${name}.turns.json`, `${name}.context.json`];
  const session: SessionState = Object.assign(newSession(), ...paths.map(readPart));
  const before = partsOf(session);
  function save(): void {
    const after = partsOf(session);
    paths.forEach((path, i) => savePart(path, before[i] ?? '{}', after[i] ?? '{}'));
  }
  return { session, save };
}

/** What a session that its host has named was given. */
export const givenTo = (dataDir: string, tool: string, id: string): GivenBlock[] =>
  openSession(dataDir, tool, `${id} `).session.given ?? [];

export function forgetContext(state: SessionState): void {
  Object.assign(state, noContext());
}

/** For a host that keeps the conversation, but not what a hook added to it. */
export function forgetGiven(state: SessionState): void {
  Object.assign(state, nothingGiven());
}

/** Removes the state of sessions that are a month old, and of the oldest beyond 2,000, at two files each. */
export function pruneSessions(dataDir: string): number {
  const folder = join(dataDir, 'sessions');
  const cutoff = Date.now() - KEEP_DAYS * DAY_MS;
  const stale = listFolder(folder)
    .map((name) => join(folder, name))
    .map((path) => ({ path, changed: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.changed - a.changed)
    .filter(({ changed }, rank) => changed < cutoff || rank >= MAX_FILES);
  for (const { path } of stale) removeFile(path);
  return stale.length;
}
