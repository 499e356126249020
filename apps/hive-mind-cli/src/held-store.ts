import { statSync } from 'node:fs';
import { openStore, type Store } from '@waggle/hive-mind-store';
import {
  currentFolder,
  databasePath,
  followAliases,
  followProject,
  isCurrent,
} from '@waggle/hive-mind-store/internal';
import { drainSpool, explained, here, type Place } from './place.js';
import { indexLater } from './semantic/catch-up.js';

export interface HeldStore {
  /** As `withStore`. A failure to open is this call's alone: the next one tries again. */
  use<T>(work: (store: Store, place: Place) => T | Promise<T>, cwd?: string): Promise<T>;
  close(): void;
}

/** `repair` puts a new file in the old one's place. */
export const inodeIn = (dataDir: string): bigint | undefined =>
  statSync(databasePath(dataDir), { throwIfNoEntry: false, bigint: true })?.ino;

/** One connection for the life of a server, since the driver frees a closed one only at garbage collection. */
export function holdStore(started = currentFolder()): HeldStore {
  let held: { store: Store; inode?: bigint; hasFollowedAliases?: boolean } | undefined;

  function close(): void {
    held?.store.close();
    held = undefined;
  }

  function current({ dataDir, project }: Place): Store {
    // A newer hive-mind migrates the file where it is.
    if (held && !(held.inode === inodeIn(dataDir) && !held.store.isReadOnly && isCurrent(held.store)))
      close();
    held ??= { store: openStore(dataDir), inode: inodeIn(dataDir) };
    followProject(held.store, project);
    // This reads git's and ssh's files for every project, which is too slow for each request.
    if (!held.hasFollowedAliases) followAliases(held.store);
    held.hasFollowedAliases = true;
    return held.store;
  }

  return {
    close,
    async use(work, cwd = started) {
      const place = here(cwd);
      await drainSpool(place.dataDir);
      try {
        const store = current(place);
        const result = await work(store, place);
        await indexLater(store);
        return result;
      } catch (error) {
        throw explained(error, place.dataDir);
      }
    },
  };
}
