import { isFromColleague } from '../db/colleagues.js';
import { buryFrames, fateOf, quotableNotesAmong } from '../db/erase.js';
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
    const notes = quotableNotesAmong(store, [...gone]);
    const ids = buryFrames(store, gone);
    const changed = new Set(
      notes.flatMap((note) => (isFromColleague(note) || isDrawnFromNotes(note) ? [] : unsay(store, note))),
    );
    return {
      ids,
      ...(kept.length > 0 && { kept: kept.map(({ id }) => id) }),
      ...(changed.size > 0 && { changed: [...changed] }),
    };
  });
}
