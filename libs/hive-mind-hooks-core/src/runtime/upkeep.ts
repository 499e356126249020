import type { MemoryHit } from '@waggle/hive-mind-shim-core';
import { stableHash } from '@waggle/hive-mind-shim-core/internal';
import { clearLeftovers } from '@waggle/hive-mind-store/internal';
import type { HookContext } from './hook-context.js';
import { isDue, startJob, withoutKeys } from './jobs.js';
import { pruneMarks } from './open-turns.js';
import { pruneSessions } from './session-state.js';

const HOUR_MS = 3_600_000;

/** Keeps the data folder's small files bounded. Any event may do it, since not every host has a session start. */
export function tidyHourly(dataDir: string): void {
  if (!isDue(dataDir, 'tidy', HOUR_MS)) return;
  pruneSessions(dataDir);
  pruneMarks(dataDir);
  clearLeftovers(dataDir);
}

/** Has the digest remade when the brief shows that it is missing or a day behind. One session needs none. */
export async function refreshStaleDigest(
  brief: readonly MemoryHit[],
  { dataDir, project, env, spool }: HookContext,
): Promise<void> {
  const timesIn = (section: string): number[] =>
    brief.flatMap((hit) => (hit.section === section && hit.frame ? Date.parse(hit.frame.created_at) : []));
  const [made = 0] = timesIn('digest');
  const lastWork = Math.max(...timesIn('sessions'));
  const sessions = new Set(
    brief.flatMap(({ section, frame }) => (section === 'sessions' ? frame?.session : [])),
  );
  const isStale =
    sessions.size > 1 &&
    lastWork > Math.max(made, Date.now() - 168 * HOUR_MS) &&
    Date.now() - made > 24 * HOUR_MS;
  if (isStale && spool === 'spool' && isDue(dataDir, `digest-${stableHash(project.key)}`, HOUR_MS)) {
    await startJob(dataDir, ['job', 'digest', JSON.stringify(project)], withoutKeys(env));
  }
}

/** After every few turns, hands the session to the model that the user has chosen to draw learnings from it. */
export async function learnWithModel({
  dataDir,
  project,
  env,
  settings,
  session,
  sessionId,
  spool,
}: HookContext): Promise<void> {
  // The job reads the latest turns, so those from a folder that forbids it must be behind them.
  if (!settings.learningExtraction) session.unlearnt = 0;
  if (
    !settings.learningExtraction ||
    settings.learningTool === 'none' ||
    sessionId === null ||
    spool !== 'spool'
  )
    return;
  if (++session.unlearnt < settings.learningEvery) return;
  session.unlearnt = 0;
  await startJob(dataDir, ['job', 'learn', JSON.stringify({ project, session: sessionId })], env);
}
