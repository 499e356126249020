// A note that two machines made before either knew of the other's becomes one.
import type { Frame, NewFrame } from '@waggle/hive-mind-shim-core';
import { gist } from '@waggle/hive-mind-shim-core/internal';
import { neverSentNotes } from '../db/notes.js';
import { getFrame } from '../db/read.js';
import type { Store } from '../db/store.js';
import { getTracked, setTracking } from '../db/tracking.js';
import { type FrameChanges, insert, removeFrame, updateFrame } from '../db/write.js';
import { mergeInto } from '../learn/merge.js';

const keyOf = ({ project, content }: Frame): string => JSON.stringify([project, gist(content)]);

/** A text that lost a conflict is no statement of the user's. */
const isStated = (note: Frame): boolean =>
  note.kind === 'note' && (note.status !== 'archived' || note.reviewed_at !== undefined);

/** A verdict or a request to remember. A note that was only drawn from a turn has neither. */
const lastWordOn = (note: Frame): string => note.reviewed_at ?? (note.parent === null ? note.created_at : '');

function changesFrom(own: Frame, received: Frame): FrameChanges {
  const { status, reviewed_by, reviewed_at } = own;
  const isLater = lastWordOn(own) > lastWordOn(received) && status !== received.status;
  return {
    ...(isLater && { status, reviewed_by, reviewed_at }),
    ...(own.pinned && !received.pinned && { pinned: true }),
    ...(own.parent === null && received.parent !== null && { parent: null, sources: undefined }),
  };
}

function absorb(store: Store, own: Frame, uid: string): void {
  const received = getTracked(store, uid);
  const origin = received && removeFrame(store, own.id);
  if (!received || origin === undefined) return;
  // The user may know the note by its id here.
  removeFrame(store, received.frame.id);
  insert(store, received.frame, origin, own.id);
  setTracking(store, own.id, received);
  const changes = changesFrom(own, received.frame);
  const unchanged = { ...received.frame, id: own.id };
  mergeInto(store, Object.keys(changes).length > 0 ? updateFrame(store, own.id, changes) : unchanged, own);
}

/**
 * Folds each note that is yet to be sent into a newly received one that says the same. A sync receives before it
 * sends, so no other machine has the one that goes.
 */
export function absorbTwins(store: Store, received: readonly Pick<NewFrame, 'uid' | 'kind'>[]): void {
  const notes = received.flatMap(({ uid, kind }) => (kind === 'note' ? (getFrame(store, uid) ?? []) : []));
  const uids = new Map(notes.filter(isStated).map((note) => [keyOf(note), note.uid]));
  if (uids.size === 0) return;
  for (const own of neverSentNotes(store).filter(isStated)) {
    const uid = uids.get(keyOf(own));
    if (uid && uid !== own.uid) absorb(store, own, uid);
  }
}
