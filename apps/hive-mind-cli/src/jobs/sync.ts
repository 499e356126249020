import { setTimeout as sleep } from 'node:timers/promises';
import { loadSettings } from '@waggle/hive-mind-store';
import { isSyncConnected, readSyncStatus } from '@waggle/hive-mind-store/internal';
import { drainSpool, withStore } from '../place.js';

/** No other job starts within the interval, so this one looks again when that has passed. */
export async function syncForAnInterval(dataDir: string): Promise<void> {
  const interval = sleep(loadSettings(dataDir).syncSeconds * 1000);
  const { syncNow } = await import('../sync.part.js');
  // `status` shows the error.
  const attempt = (): Promise<unknown> => withStore(syncNow).catch(() => undefined);
  if (isSyncConnected(dataDir)) await attempt();
  await interval;
  if (!isSyncConnected(dataDir)) return;
  await drainSpool(dataDir);
  if (readSyncStatus(dataDir)?.backlog) await attempt();
}
