import { existsSync } from 'node:fs';
import { readHealth, writeHealth } from '@waggle/hive-mind-hooks-core/internal';
import { errorMessage } from '@waggle/hive-mind-shim-core/internal';
import { tryLock } from '@waggle/hive-mind-store/internal';

const JOBS = ['learn', 'digest', 'index'] as const;
export type JobName = (typeof JOBS)[number];

const LOCK_WAIT_MS = 60_000;

/** Runs a detached job, one of its kind at a time. Nobody sees its output, so a failure is kept for `status`. */
export async function runRecorded(
  dataDir: string,
  name: JobName,
  work: () => Promise<unknown>,
): Promise<void> {
  const release = tryLock(dataDir, name, LOCK_WAIT_MS);
  const at = new Date().toISOString();
  function record(lastError?: ReturnType<typeof readHealth>['lastError']): void {
    // The user may have removed the data folder meanwhile.
    if (existsSync(dataDir)) writeHealth(dataDir, `${name}.job`, { lastRun: at, lastError });
  }
  try {
    if (!release) throw new Error('the run before it was still going');
    await work();
    record();
  } catch (error) {
    record({ at, event: name, message: errorMessage(error) });
  } finally {
    release?.();
  }
}

export const jobProblems = (dataDir: string): string[] =>
  JOBS.flatMap((name) => {
    const { lastError } = readHealth(dataDir, `${name}.job`);
    return lastError ? [`the ${name} job failed at ${lastError.at}: ${lastError.message}`] : [];
  });
