import { statSync } from 'node:fs';
import { join } from 'node:path';
import {
  isRecord,
  listFolder,
  readTextFile,
  removeFile,
  safeJsonParse,
  stableHash,
  writePrivateFile,
} from '@waggle/hive-mind-shim-core/internal';

/** What one hook tells the next in the same session. It holds ids and hashes, never text. */
export interface SessionState {
  /** Keeps counted turns apart from those of a state that was lost. */
  epoch: string;
  turns: number;
  /** Frames that the model has in its context: those given to it, and those said in this session. */
  seen: number[];
  said: number[];
  briefed: boolean;
  /** Set from a compaction's announcement until the session start that follows it. */
  compacting?: boolean;
  /** Turns since a model last drew learnings from this session. */
  unlearnt: number;
  /** Whether a prompt has been matched against memory since the last compaction. */
  recalled: boolean;
  last?: { hostTurn?: string; turn: string; prompt: string; reply?: string };
  /** Set once anyone but the user has written in the session. */
  shared?: boolean;
}

const MAX_SEEN = 2000;
const MAX_SESSIONS = 2000;
const KEEP_DAYS = 30;

export const sessionPath = (dataDir: string, tool: string, session: string): string =>
  join(dataDir, 'sessions', `${stableHash(`${tool} ${session}`)}.json`);

export function newSession(): SessionState {
  const epoch = Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
  return { epoch, turns: 0, unlearnt: 0, seen: [], said: [], briefed: false, recalled: false };
}

export function readSession(path: string): SessionState {
  const fresh = newSession();
  try {
    const saved = safeJsonParse(readTextFile(path) ?? '');
    return isRecord(saved) && [saved.seen, saved.said].every(Array.isArray) ? { ...fresh, ...saved } : fresh;
  } catch {
    return fresh;
  }
}

export function writeSession(path: string, state: SessionState): void {
  writePrivateFile(
    path,
    JSON.stringify({ ...state, seen: state.seen.slice(-MAX_SEEN), said: state.said.slice(-MAX_SEEN) }),
  );
}

export function forgetContext(state: SessionState): void {
  Object.assign(state, { seen: [], said: [], briefed: false, recalled: false });
}

/** Removes the state of sessions that are a month old, and of the oldest beyond 2,000. */
export function pruneSessions(dataDir: string): number {
  const folder = join(dataDir, 'sessions');
  const cutoff = Date.now() - KEEP_DAYS * 86_400_000;
  const stale = listFolder(folder)
    .map((name) => join(folder, name))
    .map((path) => ({ path, changed: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.changed - a.changed)
    .filter(({ changed }, rank) => changed < cutoff || rank >= MAX_SESSIONS);
  for (const { path } of stale) removeFile(path);
  return stale.length;
}
