import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import {
  errorMessage,
  makePrivateFolder,
  removeFile,
  sizeOf,
  sleepSync,
} from '@waggle/hive-mind-shim-core/internal';
import { databasePath } from '../home/data-folder.js';
import { LOCK_WAIT_MS, underLock } from './lock.js';
import { readMark, writeMark } from './marks.js';
import { applySteps, formatOf, migrate } from './migrate.js';
import { INDEX_VERSION, indexVersionOf } from './postings.js';
import { FORMAT_VERSION, MIGRATIONS } from './schema.js';
import { type Database, isBusy, openDatabase } from './sqlite.js';

export interface Store {
  readonly dataDir: string;
  /** For our own packages. The tables can change in any release. */
  readonly db: Database;
  /** Set on a disk that cannot be written. It shows the database as it was when it was opened. */
  readonly isReadOnly?: boolean;
  close(): void;
}

export interface StoreOptions {
  /** In a hook: wait only briefly for a lock, and leave migrations to install and the CLI. */
  inHook?: boolean;
  /** How long to wait for another process's lock. */
  lockWaitMs?: number;
}

const OLDER_FORMAT = 'it is in an older format, so turns wait in the spool. Run `hive-mind install`';
const UNWRITABLE = /disk I\/O error|unable to open database|readonly database|disk is full/;
const HOOK_LOCK_WAIT_MS = 250;
const HOOK_CACHE_PAGES = 48;
const HOOK_WAL_BYTES = 1_500_000;

// Changing the journal mode ignores the busy timeout, so simultaneous first opens have to retry.
function switchToWal(db: Database, waitMs: number): void {
  for (const giveUp = Date.now() + waitMs; ;) {
    try {
      return db.exec('PRAGMA journal_mode = WAL');
    } catch (error) {
      if (!isBusy(error) || Date.now() > giveUp) throw error;
      sleepSync(5);
    }
  }
}

function prepare(db: Database, dataDir: string, inHook: boolean, waitMs: number): void {
  const format = formatOf(db);
  const index = format === FORMAT_VERSION ? indexVersionOf(db) : 0;
  if (format > FORMAT_VERSION || index > INDEX_VERSION) {
    const cause =
      format > FORMAT_VERSION
        ? `it has format ${format}, written by a newer hive-mind than this one (format ${FORMAT_VERSION})`
        : 'its index was built by a newer hive-mind than this one';
    throw new Error(`${cause}. Upgrade, then run \`hive-mind install\``);
  }
  db.exec('PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON');
  // A hook reads most pages once, and using a few buffers again is quicker than touching fresh memory.
  if (index === INDEX_VERSION) return inHook ? db.exec(`PRAGMA cache_size = ${HOOK_CACHE_PAGES}`) : undefined;
  if (format > 0 && inHook) throw new Error(OLDER_FORMAT);
  switchToWal(db, waitMs);
  migrate(db, dataDir, MIGRATIONS);
}

/** SQLite's terse message, with the file that it is about and the next step. Damage is marked, for `status`. */
export function describeStoreError(error: unknown, dataDir: string): string {
  const cause = errorMessage(error);
  const path = databasePath(dataDir);
  if (cause.startsWith(path)) return cause;
  if (/not a database|malformed|corrupt/i.test(cause)) {
    writeMark(dataDir, 'damaged');
    return `${path} is damaged (${cause}). Run \`hive-mind repair\`, which keeps it aside and recovers what it can`;
  }
  if (isBusy(error)) return `${path} is locked by another process`;
  if (UNWRITABLE.test(cause)) return `${path} cannot be used: ${cause}, as on a full or read-only disk`;
  // Node follows a missing module's name with a stack of paths.
  return `${path} cannot be used: ${cause.split('\n', 1)[0]}`;
}

const openedHere = new Set<string>();

/** A server may still have a removed database open, and the new one must not share its WAL index. */
function dropOrphanedWal(dataDir: string, waitMs: number): void {
  const path = databasePath(dataDir);
  if (!existsSync(`${path}-shm`) && !existsSync(`${path}-wal`)) return;
  underLock(dataDir, 'create', waitMs, () => {
    if (existsSync(path)) return;
    for (const suffix of ['-wal', '-shm']) removeFile(path + suffix);
    closeSync(openSync(path, 'a', 0o600));
  });
}

/** Creates the file privately, as SQLite would not, and refuses garbage, which a sound WAL can hide from SQLite. */
function checkFile(dataDir: string, waitMs: number): void {
  const path = databasePath(dataDir);
  const exists = existsSync(path);
  // Closing any descriptor of a file drops the locks that this process's connections hold on it.
  if (exists && openedHere.has(path)) return;
  if (!exists) {
    makePrivateFolder(dataDir);
    dropOrphanedWal(dataDir, waitMs);
  }
  const descriptor = openSync(path, exists ? 'r' : 'a+', 0o600);
  const header = Buffer.alloc(15);
  const length = readSync(descriptor, header, 0, header.length, 0);
  closeSync(descriptor);
  if (length > 0 && header.toString() !== 'SQLite format 3') throw new Error('file is not a database');
  // SQLite would delete that WAL, which is all that is left.
  if (length === 0 && sizeOf(`${path}-wal`) > 0 && sizeOf(path) === 0)
    throw new Error('malformed: it is empty');
  openedHere.add(path);
}

const lastIdOf = (db: Database): number =>
  db.get<{ seq: number }>("SELECT seq FROM sqlite_sequence WHERE name = 'frames'")?.seq ?? 0;

/**
 * The newest frames are in the WAL alone. If that is lost, or an old copy is put back, SQLite sees nothing wrong.
 * The mark is read before the database, so that another process's save cannot look like a loss.
 */
function noticeLoss(db: Database, dataDir: string): number {
  const marked = Number(readMark(dataDir, 'last-id')?.split(' ', 1)[0]) || 0;
  if (lastIdOf(db) >= marked) return marked;
  db.transaction(() => {
    const missing = marked - lastIdOf(db);
    if (missing <= 0) return;
    writeMark(dataDir, 'behind', String(missing + Number(readMark(dataDir, 'behind') ?? 0)));
    // Their numbers have been shown, and must not come to mean other frames.
    db.exec("DELETE FROM sqlite_sequence WHERE name = 'frames'");
    db.run("INSERT INTO sqlite_sequence VALUES ('frames', ?)", marked);
  });
  return marked;
}

/**
 * On a full or read-only disk SQLite cannot make the WAL's shared index. Without locks it keeps one in memory, and
 * nobody else can be writing.
 */
function openToRead(dataDir: string): Store | undefined {
  const path = databasePath(dataDir);
  const uri = `file:${path.replace(/[%?#]/g, encodeURIComponent)}?${sizeOf(`${path}-wal`) > 0 ? 'vfs=unix-none' : 'immutable=1'}`;
  try {
    const db = openDatabase(uri, { readOnly: true });
    db.exec('PRAGMA locking_mode = EXCLUSIVE');
    const store = { dataDir, db, close: db.close, isReadOnly: true };
    return isCurrent(store) ? store : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The driver keeps a closed connection until its statements are collected, so SQLite's own checkpoint at close
 * never comes. That suits a hook, which then pays for syncing the disk only once in dozens of turns.
 */
function close(db: Database, dataDir: string, inHook: boolean, lastId: number): void {
  const path = databasePath(dataDir);
  try {
    const givenOut = lastIdOf(db);
    if (givenOut > lastId) writeMark(dataDir, 'last-id', String(givenOut));
    if (sizeOf(`${path}-wal`) > (inHook ? HOOK_WAL_BYTES : 0))
      db.exec('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)');
  } catch {
    // What is in the WAL is safe there, and a later process moves it.
  }
  db.close();
}

/** Uids are random, so each batch touches pages all over their index: keep those in memory, and checkpoint seldom. */
export const expectManyWrites = ({ db }: Store): void =>
  db.exec('PRAGMA cache_size = -32000; PRAGMA wal_autocheckpoint = 16000');

export const lockWaitOf = ({ db }: Store): number =>
  db.get<{ timeout: number }>('PRAGMA busy_timeout')?.timeout ?? 0;

export const setLockWait = ({ db }: Store, ms: number): void => db.exec(`PRAGMA busy_timeout = ${ms}`);

/** Throws unless the store can be written within that time. Readers get past a write lock, so only this shows one. */
export function tryWriting(store: Store, waitMs: number): void {
  const usual = lockWaitOf(store);
  setLockWait(store, waitMs);
  try {
    store.db.transaction(() => undefined);
  } finally {
    setLockWait(store, usual);
  }
}

/** False once a newer hive-mind has migrated a store that is still open here. */
export const isCurrent = ({ db }: Store): boolean =>
  formatOf(db) === FORMAT_VERSION && indexVersionOf(db) === INDEX_VERSION;

/** A store in memory, with the data folder's settings. */
export function emptyStore(dataDir: string): Store {
  const db = openDatabase(':memory:');
  applySteps(db, MIGRATIONS);
  return { dataDir, db, close: db.close };
}

export function openStore(
  dataDir: string,
  { inHook = false, lockWaitMs = inHook ? HOOK_LOCK_WAIT_MS : LOCK_WAIT_MS }: StoreOptions = {},
): Store {
  const path = databasePath(dataDir);
  let db: Database | undefined;
  try {
    checkFile(dataDir, lockWaitMs);
    db = openDatabase(path, { lockWaitMs });
    prepare(db, dataDir, inHook, lockWaitMs);
    return { dataDir, db, close: close.bind(null, db, dataDir, inHook, noticeLoss(db, dataDir)) };
  } catch (error) {
    db?.close();
    const readOnly = UNWRITABLE.test(errorMessage(error)) && openToRead(dataDir);
    if (readOnly) return readOnly;
    throw new Error(describeStoreError(error, dataDir), { cause: error });
  }
}

/** Whether opening the store outside a hook would migrate it. */
export function isInOlderFormat(dataDir: string): boolean {
  try {
    openStore(dataDir, { inHook: true }).close();
    return false;
  } catch (error) {
    return errorMessage(error).endsWith(OLDER_FORMAT);
  }
}
