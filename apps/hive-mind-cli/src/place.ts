import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { errorMessage } from '@waggle/hive-mind-shim-core/internal';
import { createStoreBridge, dataFolder, openStore, type Store } from '@waggle/hive-mind-store';
import {
  type Caller,
  currentFolder,
  databasePath,
  describeStoreError,
  emptyStore,
  followAliases,
  followProject,
  type Place as StorePlace,
  placeOf,
  readSyncState,
  replaySpool,
  settingsAt,
} from '@waggle/hive-mind-store/internal';
import { indexLater } from './semantic/catch-up.js';

/** Where a command runs. */
export type Place = StorePlace & { cwd: string };

export const here = (cwd = currentFolder()): Place => ({
  dataDir: dataFolder(),
  cwd,
  project: placeOf(dataFolder(), 'cli', { cwd }).project,
});

/** The name that a verdict is recorded under: the role that the team knows, else the account's. */
export function currentUser(): string {
  const { role } = readSyncState(dataFolder());
  if (role) return role;
  try {
    return userInfo().username;
  } catch {
    // A container's user often has no entry in the password file.
    return process.env.USER ?? 'unknown';
  }
}

export const callerAt = (place: StorePlace, actor: Caller['actor']): Caller => ({
  place,
  settings: settingsAt(place),
  actor,
});

/** Stores what hooks had to spool, without waiting for a lock. Gives the cause if some of it must wait longer. */
export async function drainSpool(dataDir: string): Promise<string | undefined> {
  const bridge = createStoreBridge(dataDir, { inHook: true });
  try {
    await replaySpool(dataDir, bridge.saveMemory);
    return undefined;
  } catch (error) {
    return errorMessage(error);
  } finally {
    bridge.close();
  }
}

/** An error of SQLite's with its file and the next step. Any other stays as it is. */
export function explained(error: unknown, dataDir: string): unknown {
  // The driver gives no code for an error that it meets between two rows.
  const fromSqlite =
    (typeof error === 'object' && error !== null && 'errcode' in error) ||
    /^(database (disk image|or disk|is locked)|file is not a database|disk I\/O error|fts5: )/.test(
      errorMessage(error),
    );
  return fromSqlite ? new Error(describeStoreError(error, dataDir), { cause: error }) : error;
}

/** For a dry run: where there is no store yet, an empty one in memory stands in, and nothing is created. */
export async function withStoreIfAny<T>(work: (store: Store, place: Place) => Promise<T>): Promise<T> {
  const place = here();
  if (existsSync(databasePath(place.dataDir))) return withStore(work, place);
  return work(emptyStore(place.dataDir), place);
}

/** Runs a command's work on the store, after catching up with the spool and with a clone that has moved. */
export async function withStore<T>(
  work: (store: Store, place: Place) => T | Promise<T>,
  place = here(),
): Promise<T> {
  const store = openStore(place.dataDir);
  try {
    await drainSpool(place.dataDir);
    followProject(store, place.project);
    followAliases(store);
    const result = await work(store, place);
    await indexLater(store);
    return result;
  } catch (error) {
    throw explained(error, place.dataDir);
  } finally {
    store.close();
  }
}
