import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats a check until it passes, for what a background job does. It fails with the check's own last error. */
export async function eventually(check: () => unknown, patienceMs = 40_000): Promise<void> {
  for (const giveUp = Date.now() + patienceMs; ; await sleep(20)) {
    try {
      return void (await check());
    } catch (error) {
      if (Date.now() > giveUp) throw error;
    }
  }
}
