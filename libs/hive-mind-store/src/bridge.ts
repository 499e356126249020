import type { MemoryBridge } from '@waggle/hive-mind-shim-core';
import { pruneFrames } from './compact.js';
import { saveCaptured } from './learnings.js';
import { recall } from './recall/recall.js';
import { describeStoreError, openStore, type Store, type StoreOptions } from './store.js';

export interface StoreBridge extends MemoryBridge {
  close(): void;
}

/** The default MemoryBridge: SQLite in the caller's own process, opened on first use. */
export function createStoreBridge(dataDir: string, options: StoreOptions = {}): StoreBridge {
  let store: Store | undefined;
  async function withStore<T>(work: (opened: Store) => T): Promise<T> {
    store ??= openStore(dataDir, options);
    try {
      return work(store);
    } catch (error) {
      throw new Error(describeStoreError(error, dataDir), { cause: error });
    }
  }
  return {
    saveMemory: (frame) => withStore((opened) => saveCaptured(opened, frame)),
    recallMemory: (query, recallOptions) => withStore((opened) => recall(opened, query, recallOptions)),
    cleanupFrames: () =>
      withStore((opened) => ({ pruned: pruneFrames(opened, { briefly: options.inHook }) })),
    close() {
      store?.close();
      store = undefined;
    },
  };
}
