import { DAY_MS } from '@waggle/hive-mind-shim-core/internal';
import { lastFrameId } from './known.js';
import type { Store } from './store.js';
import { removeFrame } from './write.js';

const TEMPORARY_DAYS = 30;

// Words that were typed during a turn have no reply of their own, and stay with its prompt.
// Looking only at a stretch of ids bounds the work of a hook, whatever the size of the store.
const UNANSWERED = `SELECT id FROM frames f WHERE id > ? AND id <= ? AND importance = 'temporary' AND created_at < ?
  AND NOT pinned AND (kind <> 'prompt' OR parent IS NULL) AND NOT EXISTS (SELECT 1 FROM frames child WHERE child.parent = f.uid) LIMIT ?`;

export interface PruneOptions {
  days?: number;
  /** Look at one random stretch of the store and remove only a few, as a hook must. */
  briefly?: boolean;
}

/** Removes temporary frames that are over 30 days old and have no reply. Nothing else ever goes unasked. */
export function pruneFrames(
  store: Store,
  { days = TEMPORARY_DAYS, briefly = false }: PruneOptions = {},
): number {
  const { db } = store;
  const stretch = 2000;
  const cutoff = new Date(Date.now() - days * DAY_MS).toISOString();
  const lastId = lastFrameId(store);
  const starts = Array.from({ length: Math.ceil(lastId / stretch) }, (_, i) => i * stretch);
  let pruned = 0;
  for (const start of briefly ? starts.splice(Math.floor(Math.random() * starts.length), 1) : starts) {
    db.transaction(() => {
      const old = db.all<{ id: number }>(UNANSWERED, start, start + stretch, cutoff, briefly ? 200 : stretch);
      for (const { id } of old) removeFrame(store, id);
      pruned += old.length;
    });
  }
  return pruned;
}
