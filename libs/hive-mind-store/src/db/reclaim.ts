// A deleted row lives on in the index, in the unused parts of pages and in the WAL, until all three are rewritten.
import { sleepSync } from '@waggle/hive-mind-shim-core/internal';
import { isBusy } from './sqlite.js';
import { lockWaitOf, setLockWait, type Store } from './store.js';

// A checkpoint keeps writers out while it waits for readers, so each try is shorter than a hook's patience.
const TRY_MS = 100;
const PAUSE_MS = 20;

/** SQLite does not wait for another process's checkpoint, which a hook runs when it finds a large WAL. */
function keepTrying(patienceMs: number, attempt: () => boolean): boolean {
  for (const giveUp = performance.now() + patienceMs; ;) {
    try {
      if (attempt()) return true;
    } catch (error) {
      if (!isBusy(error)) throw error;
    }
    if (performance.now() > giveUp) return false;
    sleepSync(PAUSE_MS);
  }
}

function mergeIndex({ db }: Store): boolean {
  db.transaction(() => db.exec("INSERT INTO postings (postings) VALUES ('optimize')"));
  return true;
}

function vacuum({ db }: Store): boolean {
  try {
    db.exec('VACUUM');
  } catch (error) {
    if (!/disk is full|unable to open/.test(String(error))) throw error;
    // The copy is made in the system's temporary folder, which can be small or missing.
    db.exec('PRAGMA temp_store = MEMORY');
    try {
      db.exec('VACUUM');
    } finally {
      db.exec('PRAGMA temp_store = DEFAULT');
    }
  }
  return true;
}

const emptyWal = ({ db }: Store): boolean =>
  db.get<{ busy: number }>('PRAGMA wal_checkpoint(TRUNCATE)')?.busy === 0;

/**
 * Rewrites the index and the file without what was deleted, and empties the WAL. False if others were in the way
 * for longer than the store waits for a lock.
 */
export function reclaimSpace(store: Store): boolean {
  const patienceMs = lockWaitOf(store);
  setLockWait(store, Math.min(TRY_MS, patienceMs));
  try {
    // Each step begins with an empty WAL, or a reader that stays would have it grow by a copy with every try.
    return [emptyWal, mergeIndex, emptyWal, vacuum, emptyWal].every((step) =>
      keepTrying(patienceMs, () => step(store)),
    );
  } catch (error) {
    // A rewrite that ran out of room must not leave the disk full.
    keepTrying(0, () => emptyWal(store));
    throw error;
  } finally {
    setLockWait(store, patienceMs);
  }
}
