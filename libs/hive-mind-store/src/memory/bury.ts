import { isFromColleague } from '../db/colleagues.js';
import { buryFrames, fateOf, notesAmong } from '../db/erase.js';
import { countFrames } from '../db/read.js';
import type { Store } from '../db/store.js';
import { isDrawnFromNotes } from '../learn/notes.js';
import { unsay } from './unsay.js';

export interface Buried {
  /** The frames that went, with the notes and digests drawn from them. */
  ids: number[];
  /** The notes that were drawn from them and stay, since they are rewritten or pinned, or have other sources. */
  kept?: number[];
  /** The turns that stay, without the sentence that a forgotten note came from. */
  changed?: number[];
}

/** The half of forgetting that fits in a transaction. The text stays in the files until they are rewritten. */
export function bury(store: Store, uids: readonly string[]): Buried {
  return store.db.transaction(() => {
    const { gone, kept } = fateOf(store, uids);
    const notes = notesAmong(store, gone).filter((note) => !isFromColleague(note) && !isDrawnFromNotes(note));
    const ids = buryFrames(store, gone);
    const keys = [...new Set(notes.map(({ project }) => project))];
    // A project that went whole has no turn left to quote its notes.
    const emptied = keys.filter(
      (key) => key !== null && countFrames(store, { project: { key }, global: false }) === 0,
    );
    const changed = new Set(
      notes.flatMap((note) => (emptied.includes(note.project) ? [] : unsay(store, note))),
    );
    return {
      ids,
      ...(kept.length > 0 && { kept: kept.map(({ id }) => id) }),
      ...(changed.size > 0 && { changed: [...changed] }),
    };
  });
}
