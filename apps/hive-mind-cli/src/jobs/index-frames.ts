import { setTimeout as sleep } from 'node:timers/promises';
import { INDEX_INTERVAL_MS } from '@waggle/hive-mind-hooks-core/internal';
import { openStore } from '@waggle/hive-mind-store';
import { indexWaiting, isSemanticOn, modelProblem } from '@waggle/hive-mind-store/internal';
import { inodeIn } from '../held-store.js';
import { runRecorded } from './record.js';

const LOOK_EVERY_MS = 500;

/** No other job starts within the interval, so this one stays to its end, for the turns inside it. */
export async function indexForAnInterval(dataDir: string): Promise<void> {
  if (!isSemanticOn(dataDir) || modelProblem(dataDir)) return;
  const end = performance.now() + INDEX_INTERVAL_MS;
  await runRecorded(dataDir, 'index', async () => {
    const store = openStore(dataDir);
    // It must not outlive `disable`, or write to a file that `repair` has set aside.
    const opened = inodeIn(dataDir);
    try {
      for (let isLast = false; !isLast && isSemanticOn(dataDir) && inodeIn(dataDir) === opened;) {
        isLast = performance.now() > end;
        Array.from(indexWaiting(store));
        if (!isLast) await sleep(LOOK_EVERY_MS);
      }
    } finally {
      store.close();
    }
  });
}
