import type { Frame, NewFrame } from '@waggle/hive-mind-shim-core';
import { ownNotesLike } from '../db/notes.js';
import { originsIn } from '../db/origins.js';
import type { Store } from '../db/store.js';
import { updateFrame } from '../db/write.js';

const MAX_SOURCES = 20;

/**
 * The note that says the same. A colleague can reject, reword or forget theirs, so it cannot stand in for the user's
 * own. One that the user has archived counts only against words from before that.
 */
export function findTwin(store: Store, note: NewFrame): Frame | undefined {
  const twins = ownNotesLike(
    store,
    originsIn(store, { project: note.project }),
    note.content,
    note.created_at,
  );
  // To turn a rule down for every project is not to turn it down for this one.
  return (
    twins.find(({ project }) => (project === null) === (note.project === null)) ??
    twins.find(({ status }) => status === 'accepted')
  );
}

/**
 * Records that a note was said again. It keeps its verdict, so that a rejected one is not proposed again, and takes
 * the later date, so that it counts as current.
 */
export function mergeInto(
  store: Store,
  twin: Frame,
  { parent, status, created_at }: Omit<NewFrame, 'project'>,
): void {
  if (parent === null || [twin.parent, ...(twin.sources ?? [])].includes(parent)) return;
  // What had only been proposed, the user has now said.
  const isConfirmed = twin.status === 'proposed' && status === 'accepted' && !twin.reviewed_at;
  // A note that came from no turn stands on its own, and must not go when this one is forgotten.
  if (twin.parent === null) {
    if (isConfirmed) updateFrame(store, twin.id, { status, created_at, sources: undefined });
    return;
  }
  updateFrame(store, twin.id, {
    sources: [...(twin.sources ?? []), parent].slice(-MAX_SOURCES),
    created_at: created_at > twin.created_at ? created_at : twin.created_at,
    status: isConfirmed ? status : twin.status,
  });
}
