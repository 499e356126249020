import { isSyncConnected } from '@waggle/hive-mind-store/internal';
import type { HookContext } from './hook-context.js';
import { isDue, startJob } from './jobs.js';

// The job needs none of the host's keys, and the saved connection stands in for its PG* variables.
const PASSED_ON = /^(HOME|USERPROFILE|SYSTEMROOT|TMPDIR|TEMP|HIVE_MIND_CA_CERTS|NODE_EXTRA_CA_CERTS)$/i;

/** Starts a sync, at most once in each interval. That job stays to the interval's end, for the turns inside it. */
export async function syncSoon({ dataDir, env, settings, report }: HookContext): Promise<void> {
  if (!isSyncConnected(dataDir)) return;
  try {
    if (!isDue(dataDir, 'sync', settings.syncSeconds * 1000)) return;
    const passed = Object.entries(env).filter(([name]) => PASSED_ON.test(name));
    await startJob(dataDir, ['job', 'sync'], Object.fromEntries(passed));
  } catch (error) {
    report(error);
  }
}
