// The store as one replica among several.
import type { Frame, NewFrame } from '@waggle/hive-mind-shim-core';
import { hidesMore } from '@waggle/hive-mind-shim-core/internal';
import { buryFrames, fateOf } from '../db/erase.js';
import { claimOrigin } from '../db/origins.js';
import { IN_LIST } from '../db/rows.js';
import type { Store } from '../db/store.js';
import { dropDigests, insert, removeFrame, saveFrame, takesWordingAway } from '../db/write.js';
import { FROM_COLLEAGUE } from '../db/colleagues.js';
import { recordErasure } from '../home/erasures.js';
import { textOf } from '../home/frame-text.js';
import { getTracked, setTracking, type Tracked, type Tracking } from '../db/tracking.js';

export { TEAM_CHANNEL } from '../db/colleagues.js';
export { trackMoves, unsentTombstones } from './outbox.js';
export { followSchema } from './server-schema.js';
export * from './unread.js';
export { getTracked, setTracking };

/** The last row read from one of the server's streams. */
export interface Cursor {
  seq: number;
  uid: string;
}

export const readCursor = ({ db }: Store, stream: string): Cursor | undefined =>
  db.get('SELECT seq, uid FROM cursors WHERE stream = ?', stream);

export function writeCursor({ db }: Store, stream: string, { seq, uid }: Cursor): void {
  db.run('INSERT OR REPLACE INTO cursors VALUES (?, ?, ?)', stream, seq, uid);
}

/** A digest is made on each machine, so no other can withdraw one that quotes a frame as it was. */
function dropOutdatedDigests(store: Store, before: Frame, after: NewFrame): void {
  const isSame = textOf(before) === textOf(after) && before.status === after.status;
  if (!isSame || before.project !== (after.project?.key ?? null))
    dropDigests(store, before.project, before.uid);
}

/** Stores a frame from the server, over any with its uid. False if it, or what it was drawn from, is forgotten. */
export function putReceived(store: Store, frame: NewFrame, tracking: Tracking): boolean {
  const project = frame.project && { key: frame.project.key, repository: true };
  const known = getTracked(store, frame.uid)?.frame;
  const id = known?.id ?? saveFrame(store, { ...frame, project }).id;
  if (id === null) return false;
  if (takesWordingAway(known, frame)) dropDigests(store, project?.key ?? null);
  if (known) {
    dropOutdatedDigests(store, known, frame);
    // Another machine has taken a secret or a note's wording out of it, which is an erasure like any other.
    const isReworded = known.kind === 'note' && !frame.content.includes(known.content);
    if (isReworded || hidesMore(textOf(known), textOf(frame))) recordErasure(store.dataDir, {});
    const origin = removeFrame(store, id);
    const stays = origin !== undefined && known.project === (project?.key ?? null);
    insert(store, frame, stays ? origin : claimOrigin(store, project), id);
  }
  setTracking(store, id, tracking);
  return true;
}

/** Records that the server has a frame as it was when read. An edit made since then is still to be sent. */
export function markSent({ db }: Store, { frame, unsent }: Tracked, revision: number): void {
  db.run(
    `UPDATE frames SET revision = ?, edited = iif(unsent = ?, NULL, edited), unsent = iif(unsent = ?, 0, unsent)
     WHERE id = ?`,
    revision,
    unsent,
    unsent,
    frame.id,
  );
}

/** Takes a change that has nowhere to go out of the backlog. What was edited stays marked, should that change. */
export function setAside({ db }: Store, { frame, unsent }: Tracked): void {
  db.run('UPDATE frames SET unsent = 0 WHERE id = ? AND unsent = ?', frame.id, unsent);
}

/** The role that this store was last synced as. */
export const lastRole = ({ db }: Store): string | undefined =>
  db.get<{ role: string }>("SELECT substr(stream, 8) AS role FROM cursors WHERE stream LIKE 'person:%'")
    ?.role;

export function markTombstonesSent({ db }: Store, uids: readonly string[]): void {
  db.run(`UPDATE tombstones SET unsent = 0 WHERE uid ${IN_LIST}`, JSON.stringify(uids));
}

/** For a server that may lack what it was sent. Gives whether anything had been synced before. */
export function resendOwn({ db }: Store): boolean {
  db.run('DELETE FROM cursors');
  db.run('DELETE FROM unread');
  db.run('UPDATE tombstones SET unsent = 1 WHERE NOT unsent');
  db.run(`UPDATE frames SET unsent = 1 WHERE NOT unsent AND NOT ${FROM_COLLEAGUE}`);
  return db.get('SELECT 1 FROM frames WHERE revision > 0 LIMIT 1') !== undefined;
}

/** Has a stream read from its start, as after a restore. */
export function forgetStream({ db }: Store, stream: string): void {
  db.run('DELETE FROM cursors WHERE stream = ?', stream);
  db.run('DELETE FROM unread WHERE stream = ?', stream);
}

export function resendVerdicts({ db }: Store, reviewer: string, project?: string): void {
  db.run(
    `UPDATE frames SET unsent = unsent + 1, edited = json_insert(coalesce(edited, '{}'), '$.reviewed_at', '')
     WHERE kind IN ('note', 'digest') AND ${FROM_COLLEAGUE} AND reviewed_by = ?
       AND origin IN (SELECT id FROM origins WHERE project = coalesce(?, project))`,
    reviewer,
    project ?? null,
  );
}

/** Forgets within a transaction. The files are rewritten once, when the erasure is finished. */
export function forgetReceived(store: Store, uids: readonly string[]): number {
  if (uids.length === 0) return 0;
  return store.db.transaction(() => {
    // Whoever forgot a turn has judged the notes that the server has, and may have pinned one that is yet to arrive.
    const isOnServer = ({ id }: Frame): boolean => (getTracked(store, id)?.revision ?? 0) > 0;
    const buried = buryFrames(store, fateOf(store, uids, isOnServer).gone).length;
    // Under the write lock, so whoever reads the record can rewrite the files only after this commit.
    if (buried > 0) recordErasure(store.dataDir, {});
    return buried;
  });
}
