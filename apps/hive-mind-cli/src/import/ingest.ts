import { type NewFrame, notesFrom } from '@waggle/hive-mind-shim-core';
import {
  isCopyOfTurn,
  loadSettings,
  outcomeOfSaving,
  saveCaptured,
  saveFrame,
  type Settings,
  type Store,
} from '@waggle/hive-mind-store';

interface Incoming {
  frame: NewFrame;
  /** From a host's session file, and so treated as a hook would have treated it. */
  fromSession?: boolean;
}

export type ImportItem = Incoming | { problem: string; lines?: number };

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
const BATCH_FRAMES = 1000;
const BATCH_CHARS = 500_000;
const MAX_PROBLEMS = 50;

/** Stores frames from any source in short transactions, and counts what became of each. */
export async function ingest(
  store: Store,
  sources: Iterable<AsyncIterable<ImportItem>>,
  { dryRun = false }: { dryRun?: boolean } = {},
): Promise<ImportReport> {
  const report: ImportReport = { added: 0, known: 0, forgotten: 0, paused: 0, skipped: 0, problems: [] };
  const settingsByProject = new Map<string, Settings>();
  let batch: Incoming[] = [];
  let batchChars = 0;

  function settingsFor({ project }: NewFrame): Settings {
    const key = `${project?.key} ${project?.root}`;
    const settings =
      settingsByProject.get(key) ??
      loadSettings(store.dataDir, { env: process.env, project: project ?? undefined, cwd: project?.root });
    settingsByProject.set(key, settings);
    return settings;
  }

  function take({ frame, fromSession }: Incoming): 'added' | 'known' | 'forgotten' | 'paused' {
    const settings = settingsFor(frame);
    if (settings.paused || (fromSession && !settings.capture)) return 'paused';
    if (fromSession && isCopyOfTurn(store, frame)) return 'known';
    const outcome = dryRun
      ? outcomeOfSaving(store, frame)
      : saveFrame(store, frame, { revise: fromSession }).outcome;
    if (outcome === 'added' && fromSession && !dryRun)
      for (const note of notesFrom(frame, settings)) saveCaptured(store, note);
    return outcome === 'revised' ? 'known' : outcome;
  }

  function flush(): void {
    for (const outcome of dryRun ? batch.map(take) : store.db.transaction(() => batch.map(take)))
      report[outcome]++;
    [batch, batchChars] = [[], 0];
  }

  try {
    for (const source of sources) {
      for await (const item of source) {
        if ('problem' in item) {
          report.skipped += item.lines ?? 1;
          if (report.problems.length < MAX_PROBLEMS) report.problems.push(item.problem);
        } else if (
          batch.push(item) >= BATCH_FRAMES ||
          (batchChars += item.frame.content.length) >= BATCH_CHARS
        ) {
          flush();
        }
      }
    }
  } finally {
    flush();
  }
  return report;
}
