// Sees an erasure through. Every step can be done twice, so whoever finds its record simply begins again.
import { listFolder, removeFile } from '@waggle/hive-mind-shim-core/internal';
import { tryLock } from '../db/lock.js';
import { reclaimSpace } from '../db/reclaim.js';
import { describeStoreError, type Store } from '../db/store.js';
import { removeCopies } from '../home/copies.js';
import { damagedFolder } from '../home/data-folder.js';
import { type Erasure, isErasing, readErasure, recordErasure, unfinishedErasures } from '../home/erasures.js';
import { redacted } from '../home/frame-text.js';
import { clearLeftovers } from '../home/leftovers.js';
import { lackOfRoom } from '../home/room.js';
import { removeSessions } from '../home/side-files.js';
import { bury } from './bury.js';
import { removeValue, rewordAll } from './reword.js';

// Another erasure holds the lock for as long as it takes to rewrite the store.
const TURN_WAIT_MS = 120_000;

const IN_USE = 'another process is using the database. End it, or wait for it';

export interface Outcome {
  /** False while the text may still be in the files. The next command tries again. */
  erased: boolean;
  /** What is in the way, if it is not erased. */
  obstacle?: string;
  /** The folder of the damaged databases that `repair` kept, if there are any. They may still hold the text. */
  keptAside?: string;
}

export const idsBeingErased = (dataDir: string): Set<number> =>
  new Set(unfinishedErasures(dataDir).flatMap((path) => readErasure(path).ids ?? []));

function redo(store: Store, { uids = [], sessions = [], value, scrub }: Erasure): void {
  removeSessions(store.dataDir, sessions);
  if (uids.length > 0) bury(store, uids);
  if (value) removeValue(store, value);
  if (scrub) rewordAll(store, redacted);
}

/** Gives what is in the way, if anything. `done` is a record whose frames this process has just changed. */
function finish(store: Store, done?: string): string | undefined {
  const { dataDir } = store;
  try {
    const records = unfinishedErasures(dataDir);
    if (records.length === 0) return undefined;
    for (const path of records) if (path !== done) redo(store, readErasure(path));
    removeCopies(dataDir);
    clearLeftovers(dataDir);
    const obstacle = lackOfRoom(dataDir) ?? (reclaimSpace(store) ? undefined : IN_USE);
    if (!obstacle) records.forEach(removeFile);
    return obstacle;
  } catch (error) {
    return describeStoreError(error, dataDir);
  }
}

/** Finishes what was recorded, and gives what is in the way if it cannot. Never for a hook: it rewrites the store. */
export function finishErasures(store: Store, turnWaitMs = TURN_WAIT_MS): string | undefined {
  if (!isErasing(store.dataDir)) return undefined;
  const release = tryLock(store.dataDir, 'erase', turnWaitMs);
  if (!release) return 'another process is still at it';
  try {
    return finish(store);
  } finally {
    release();
  }
}

export function outcomeOf({ dataDir }: Store, obstacle: string | undefined): Outcome {
  const damaged = damagedFolder(dataDir);
  return {
    erased: obstacle === undefined,
    ...(obstacle !== undefined && { obstacle }),
    keptAside: listFolder(damaged).length > 0 ? damaged : undefined,
  };
}

function refuse(causeAndRemedy: string): never {
  throw new Error(`Nothing was erased: ${causeAndRemedy}, and try again.`);
}

/** Refuses if the disk has no room. Otherwise it records the erasure, has `change` do it, and rewrites the files. */
export function erase<Result>(store: Store, erasure: Erasure, change: () => Result): Result & Outcome {
  const { dataDir } = store;
  if (store.isReadOnly) refuse(lackOfRoom(dataDir) ?? `${dataDir} cannot be written. Make it writable`);
  const release = tryLock(dataDir, 'erase', TURN_WAIT_MS);
  if (!release) refuse('another erasure is still running. Wait for it');
  try {
    const lack = lackOfRoom(dataDir);
    if (lack) refuse(lack);
    const record = recordErasure(dataDir, erasure);
    try {
      return { ...change(), ...outcomeOf(store, finish(store, record)) };
    } catch (cause) {
      // An edit's record holds no words, so nobody else can make it.
      const outlook =
        Object.keys(erasure).length > 0
          ? 'The erasure is recorded, and the next command finishes it.'
          : 'Nothing was changed.';
      throw new Error(`${describeStoreError(cause, dataDir)}. ${outlook}`, { cause });
    }
  } finally {
    release();
  }
}
