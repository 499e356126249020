import type { NewFrame, Project } from '@waggle/hive-mind-shim-core';
import { loadSettings, outcomeOfSaving, saveFrame, type Store } from '@waggle/hive-mind-store';

export type ImportItem = { frame: NewFrame } | { problem: string };

export interface ImportReport {
  added: number;
  known: number;
  forgotten: number;
  paused: number;
  /** Lines that could not be read. The first few are described in `problems`. */
  skipped: number;
  problems: string[];
}

// Small enough that a hook, which waits 250 ms for the lock, gets in between two batches.
const BATCH_FRAMES = 500;
const BATCH_CHARS = 400_000;
const MAX_PROBLEMS = 50;

/** Stores frames from any source in short transactions, and counts what became of each. */
export async function ingest(
  store: Store,
  sources: Iterable<AsyncIterable<ImportItem>>,
  { dryRun = false }: { dryRun?: boolean } = {},
): Promise<ImportReport> {
  const report: ImportReport = { added: 0, known: 0, forgotten: 0, paused: 0, skipped: 0, problems: [] };
  const pausedProjects = new Map<string, boolean>();
  let batch: NewFrame[] = [];
  let batchChars = 0;

  function isPaused(project: Project): boolean {
    const paused =
      pausedProjects.get(project.key) ?? loadSettings(store.dataDir, { project, cwd: project.root }).paused;
    pausedProjects.set(project.key, paused);
    return paused;
  }

  function flush(): void {
    const outcomes = dryRun
      ? batch.map((frame) => outcomeOfSaving(store, frame))
      : store.db.transaction(() => batch.map((frame) => saveFrame(store, frame).outcome));
    for (const outcome of outcomes) report[outcome === 'revised' ? 'known' : outcome]++;
    [batch, batchChars] = [[], 0];
  }

  for (const source of sources) {
    for await (const item of source) {
      if ('problem' in item) {
        if (report.skipped++ < MAX_PROBLEMS) report.problems.push(item.problem);
      } else if (item.frame.project && isPaused(item.frame.project)) {
        report.paused++;
      } else {
        batchChars += item.frame.content.length;
        if (batch.push(item.frame) >= BATCH_FRAMES || batchChars >= BATCH_CHARS) flush();
      }
    }
    flush();
  }
  return report;
}
