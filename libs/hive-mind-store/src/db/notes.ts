import type { Frame } from '@waggle/hive-mind-shim-core';
import { FROM_COLLEAGUE } from './colleagues.js';
import { originsIn, type Scope } from './origins.js';
import { framesHolding, withGistOf } from './postings.js';
import { IN_LIST, selectFrames } from './rows.js';
import { SHELF } from './schema.js';
import type { Store } from './store.js';
import { stableHash } from '@waggle/hive-mind-shim-core/internal';

type Origins = readonly number[];

// SQLite uses the notes' partial indexes only when it sees their own condition.
const DRAWN = `f.origin ${IN_LIST} AND f.kind IN ('note', 'digest')`;
const IS_OWN_NOTE = `f.kind = 'note' AND NOT ${FROM_COLLEAGUE}`;
const OWN_NOTES = `${DRAWN} AND ${IS_OWN_NOTE}`;

// LIKE ignores case in ASCII alone.
const holding = (word: string): string => (/^[a-z\d]+$/.test(word) ? `%${word}%` : '%');

/** The newest accepted notes or digests of one category, from a time on. The pinned ones are `pinned`. */
export const notesOnShelf = (
  store: Store,
  origins: Origins,
  shelf: string,
  since: string,
  limit: number,
): Frame[] =>
  selectFrames(
    store,
    `${DRAWN} AND f.status = 'accepted' AND ${SHELF} = ? AND f.created_at >= ?
     ORDER BY f.created_at DESC, f.id DESC LIMIT ?`,
    JSON.stringify(origins),
    shelf,
    since,
    limit,
  );

const PROPOSED = `SELECT id FROM frames f WHERE ${DRAWN} AND status = 'proposed'`;
const IN_QUESTION = `SELECT id FROM frames f INDEXED BY notes_by_end WHERE ended_by IS NOT NULL AND +origin ${IN_LIST}
  AND status = 'accepted' AND EXISTS (SELECT 1 FROM frames later WHERE later.uid = f.ended_by AND later.status = 'accepted')`;
const INBOX = `${PROPOSED} UNION ALL ${IN_QUESTION}`;

export function inboxSize(store: Store, scope: Scope): number {
  const origins = JSON.stringify(originsIn(store, scope));
  return store.db.get<{ n: number }>(`SELECT count(*) AS n FROM (${INBOX})`, origins, origins)?.n ?? 0;
}

/** The proposed notes, and the accepted ones that a later frame may have ended. */
export const inboxNotes = (store: Store, origins: Origins): Frame[] =>
  selectFrames(store, `f.id IN (${INBOX}) ORDER BY f.id`, JSON.stringify(origins), JSON.stringify(origins));

export const ownNoteSaying = (store: Store, origins: Origins, content: string): Frame | undefined =>
  selectFrames(store, `${OWN_NOTES} AND f.content = ?`, JSON.stringify(origins), content)[0];

export const ownNoteOnceSaying = (store: Store, origins: Origins, content: string): Frame | undefined =>
  selectFrames(store, `${OWN_NOTES} AND instr(f.former, ?)`, JSON.stringify(origins), stableHash(content))[0];

/** The user's notes with the same gist as a text, newest first, but for those archived before a time. */
export const ownNotesLike = (store: Store, origins: Origins, text: string, archivedSince: string): Frame[] =>
  selectFrames(
    store,
    `f.id ${IN_LIST} AND ${IS_OWN_NOTE} AND (f.status <> 'archived' OR f.reviewed_at > ?) ORDER BY f.id DESC LIMIT 500`,
    JSON.stringify(framesHolding(store.db, [[withGistOf(text)]], origins, -1)),
    archivedSince,
  );

/** The notes and digests that name a frame as their parent or among their sources. */
export const drawnFrom = (store: Store, uid: string): Frame[] =>
  selectFrames(
    store,
    `f.id IN (SELECT id FROM frames INDEXED BY notes_by_origin WHERE kind IN ('note', 'digest')
       AND origin IN (0, (SELECT origin FROM frames WHERE uid = ?1)) AND (parent = ?1 OR instr(sources, ?2)))`,
    uid,
    JSON.stringify(uid),
  );

/** The user's notes that no longer hold. A rule that was turned down for every project still holds in its own. */
export const withdrawnNotes = (
  { db }: Store,
  origins: Origins,
): Pick<Frame, 'uid' | 'content' | 'parent' | 'sources' | 'reviewed_at'>[] =>
  JSON.parse(
    db.get<{ notes: string }>(
      `SELECT json_group_array(json_object('uid', uid, 'content', content, 'parent', parent,
         'sources', json(coalesce(sources, '[]')), 'reviewed_at', coalesce(reviewed_at, ''))) AS notes
       FROM frames f WHERE ${OWN_NOTES} AND f.status IN ('rejected', 'archived') AND (f.parent IS NOT NULL OR f.sources IS NULL)`,
      JSON.stringify(origins),
    )?.notes ?? '[]',
  );

/** The prompt that a reply answers, with what was typed while it was being written. */
export const promptsAnsweredBy = (store: Store, { parent }: Frame): Frame[] =>
  selectFrames(store, "(f.uid = ?1 OR f.parent = ?1) AND f.kind = 'prompt'", parent);

export const repliesTo = (store: Store, { uid, parent }: Frame): Frame[] =>
  selectFrames(store, "f.parent IN (?, ?) AND f.kind = 'reply'", uid, parent);

const RULES = `f.status = 'accepted' AND ${SHELF} IN ('pinned', 'rule', 'preference') AND f.category IN ('rule', 'preference')`;

const OWN_RULES = `${OWN_NOTES} AND ${RULES} AND f.content LIKE ? ORDER BY f.created_at DESC, f.id DESC LIMIT 500`;

/** The user's own standing rules, newest first: all, or those that hold a word. */
export const ownRules = (store: Store, origins: Origins, word = ''): Frame[] =>
  selectFrames(store, OWN_RULES, JSON.stringify(origins), holding(word));

/** The ids and words of `ownRules`, which are far quicker to read than whole frames. */
export const ownRuleTexts = ({ db }: Store, origins: Origins): [id: number, content: string][] =>
  JSON.parse(
    db.get<{ rules: string }>(
      `SELECT json_group_array(json_array(id, content)) AS rules FROM (SELECT id, content FROM frames f WHERE ${OWN_RULES})`,
      JSON.stringify(origins),
      '%',
    )?.rules ?? '[]',
  );

export const notesEndedBy = (store: Store, uid: string): Frame[] =>
  selectFrames(store, 'f.ended_by = ? ORDER BY f.id', uid);

/** Rules that were drawn from a turn since a time, or that a prompt has withdrawn since. */
export const rulesChangedSince = (store: Store, origins: Origins, since: string, limit: number): Frame[] =>
  selectFrames(
    store,
    `${OWN_NOTES} AND f.category IN ('rule', 'preference') AND iif(f.status = 'archived',
         f.reviewed_at > ?2 AND EXISTS (SELECT 1 FROM frames later WHERE later.uid = f.ended_by AND later.kind = 'prompt'),
         f.status = 'accepted' AND f.parent IS NOT NULL AND f.reviewed_at IS NULL AND f.created_at > ?2)
     ORDER BY coalesce(f.reviewed_at, f.created_at) DESC LIMIT ?3`,
    JSON.stringify(origins),
    since,
    limit,
  );

/** The user's notes that no server has had. */
export const neverSentNotes = (store: Store): Frame[] =>
  selectFrames(
    store,
    `f.id IN (SELECT id FROM frames INDEXED BY notes_by_origin WHERE kind IN ('note', 'digest'))
       AND f.kind = 'note' AND f.revision = 0 AND NOT ${FROM_COLLEAGUE}`,
  );

/** The user's other notes with the same words, in the same project, as any of these that are the user's notes. */
export function twinsOf({ db }: Store, uids: readonly string[]): string[] {
  // Each clone of a project has an origin of its own, and so has what came by sync.
  const saying = "(SELECT ifnull(project, '') FROM origins WHERE id = f.origin), f.content";
  const list = JSON.stringify(uids);
  return db
    .all<{ uid: string }>(
      `SELECT f.uid FROM frames f INDEXED BY notes_by_origin
       WHERE f.kind IN ('note', 'digest') AND ${IS_OWN_NOTE} AND NOT f.uid ${IN_LIST}
         AND (${saying}) IN (SELECT ${saying} FROM frames f WHERE f.uid ${IN_LIST} AND ${IS_OWN_NOTE})`,
      list,
      list,
    )
    .map(({ uid }) => uid);
}

/** A project's latest open loops from a time on. It is one query, since every reply asks it. */
export const openLoopsIn = (store: Store, key: string, since: string, limit: number): Frame[] =>
  selectFrames(
    store,
    `f.origin IN (SELECT id FROM origins WHERE project = ?) AND f.kind IN ('note', 'digest') AND f.status = 'accepted'
     AND ${SHELF} = 'open-loop' AND f.created_at >= ? ORDER BY f.created_at DESC LIMIT ?`,
    key,
    since,
    limit,
  );

/** The standing notes that were saved in a session or drawn from its turns, oldest first. */
export const notesOfSession = (store: Store, session: string, limit: number): Frame[] =>
  selectFrames(
    store,
    `f.id IN (SELECT id FROM frames WHERE session = ?1
       UNION SELECT note.id FROM frames turn JOIN frames note ON note.parent = turn.uid WHERE turn.session = ?1)
     AND +f.kind = 'note' AND +f.status = 'accepted' ORDER BY f.created_at DESC, f.id DESC LIMIT ?2`,
    session,
    limit,
  ).reverse();
