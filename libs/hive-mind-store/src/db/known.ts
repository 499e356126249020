// Whether the store has met something before, under this name or another.
import type { NewFrame, Project } from '@waggle/hive-mind-shim-core';
import { queryTerms, TURN_CHARS, turnUid } from '@waggle/hive-mind-shim-core/internal';
import { originsIn } from './origins.js';
import { framesHolding } from './postings.js';
import { IN_LIST } from './rows.js';
import type { Store } from './store.js';

export const hasTombstone = ({ db }: Store, uid: string): boolean =>
  db.get('SELECT 1 FROM tombstones WHERE uid = ?', uid) !== undefined;

/**
 * Whether this turn is stored, or was forgotten, under another session: a fork's file repeats its parent's turns.
 * One that was rewound there can still stand here.
 */
export function isCopyOfTurn({ db }: Store, { uid, status }: NewFrame): boolean {
  const turn = uid.slice(0, TURN_CHARS);
  const others = 'WHERE uid > ?1 AND uid < ?2 AND uid <> ?3';
  const sql = `SELECT 1 FROM frames ${others} AND status IN ('accepted', ?4)
    UNION ALL SELECT 1 FROM tombstones ${others} LIMIT 1`;
  return db.get(sql, turn, `${turn}g`, uid, status) !== undefined;
}

/** Whether any turn of a session is stored, or was forgotten. */
export function knowsSession({ db }: Store, session: string): boolean {
  const sql = `SELECT 1 FROM frames WHERE session = ? UNION ALL SELECT 1 FROM tombstones WHERE uid LIKE ? LIMIT 1`;
  return db.get(sql, session, `%${turnUid('', session, '', 'prompt').slice(TURN_CHARS)}`) !== undefined;
}

/** Whether anything has been forgotten, or any note changed. */
export const hasSecondThoughts = ({ db }: Store): boolean =>
  db.get(
    `SELECT 1 FROM tombstones UNION ALL SELECT 1 FROM frames INDEXED BY notes_by_origin
     WHERE kind IN ('note', 'digest') AND updated_at IS NOT NULL LIMIT 1`,
  ) !== undefined;

export const lastFrameId = ({ db }: Store): number =>
  db.get<{ id: number | null }>('SELECT max(id) AS id FROM frames')?.id ?? 0;

const MAX_TERMS = 8;

/** The uids of a project's frames that hold a text. */
export function framesSaying(store: Store, text: string, project: Project | null): string[] {
  const terms = queryTerms(text).slice(0, MAX_TERMS);
  if (terms.length === 0) return [];
  const ids = framesHolding(store.db, [terms], originsIn(store, { project, global: false }), -1);
  const sql = `SELECT uid FROM frames WHERE id ${IN_LIST} AND instr(content, ?)`;
  return store.db.all<{ uid: string }>(sql, JSON.stringify(ids), text).map(({ uid }) => uid);
}

/** Gives the function that lists the uids of what has been forgotten of a session. */
export function tombstonesBySession({ db }: Store): (session: string) => string[] {
  const sql = `SELECT substr(uid, ?) AS mark, group_concat(uid) AS uids FROM tombstones GROUP BY mark`;
  const marks = new Map(
    db.all<{ mark: string; uids: string }>(sql, TURN_CHARS + 1).map(({ mark, uids }) => [mark, uids]),
  );
  return (session) => marks.get(turnUid('', session, '', 'prompt').slice(TURN_CHARS))?.split(',') ?? [];
}
