import { DAY_MS } from '@waggle/hive-mind-shim-core/internal';
import { selectFrames } from './rows.js';
import type { Store } from './store.js';
import { replaceFrame } from './write.js';

/** Beyond what two machines' clocks, or a wrong time zone, can explain. */
export const farAhead = (): string => new Date(Date.now() + DAY_MS).toISOString();

const AHEAD = 'origin IN (SELECT id FROM origins) AND created_at > ?';

export const countMisdated = ({ db }: Store): number =>
  db.get<{ n: number }>(`SELECT count(*) AS n FROM frames WHERE ${AHEAD}`, farAhead())?.n ?? 0;

/** Dates each frame from the future just before the next sound one that was stored, or else now. Gives how many. */
export function redate(store: Store): number {
  const soon = farAhead();
  return store.db.transaction(() => {
    const frames = selectFrames(
      store,
      `f.id IN (SELECT id FROM frames WHERE ${AHEAD}) ORDER BY f.id DESC`,
      soon,
    );
    for (const frame of frames) {
      const next = store.db.get<{ at: string }>(
        'SELECT created_at AS at FROM frames WHERE id > ? ORDER BY id LIMIT 1',
        frame.id,
      );
      const created_at = new Date(
        Math.min(Date.now(), next ? Date.parse(next.at) : Infinity) - 1,
      ).toISOString();
      const updated_at = frame.updated_at === frame.created_at ? created_at : frame.updated_at;
      replaceFrame(store, frame.id, { ...frame, created_at, updated_at });
    }
    return frames.length;
  });
}
