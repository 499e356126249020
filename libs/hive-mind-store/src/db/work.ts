// Frames by what their turns did.
import type { Frame } from '@waggle/hive-mind-shim-core';
import { WORK_FACTS } from '@waggle/hive-mind-shim-core/internal';
import { IN_LIST, selectFrames } from './rows.js';
import type { Store } from './store.js';

type Origins = readonly number[];

/** The latest session on a branch, but for one, from before a time. */
export function sessionOnBranch(
  { db }: Store,
  origins: Origins,
  branch: string,
  before: string,
  except = '',
): string | undefined {
  const sql = `SELECT session, created_at FROM frames INDEXED BY frames_by_branch
    WHERE origin = ? AND facts IS NOT NULL AND facts ->> 'branch' = ? AND created_at < ? AND session <> ? AND status = 'accepted'
    ORDER BY created_at DESC LIMIT 1`;
  return origins
    .flatMap((origin) => db.all<{ session: string; created_at: string }>(sql, origin, branch, before, except))
    .sort((a, b) => (a.created_at < b.created_at ? 1 : -1))[0]?.session;
}

/** The session of the last prompt or reply before a time. */
export const sessionBefore = (
  { db }: Store,
  origins: Origins,
  before: string,
  except: string,
): string | undefined =>
  db.get<{ session: string }>(
    `SELECT session FROM frames WHERE origin ${IN_LIST} AND created_at < ? AND session <> ? AND kind IN ('prompt', 'reply')
     ORDER BY created_at DESC LIMIT 1`,
    JSON.stringify(origins),
    before,
    except,
  )?.session;

const HAS_WORK = `f.uid = ? AND f.kind = 'prompt'
  AND coalesce(f.files, ${WORK_FACTS.map((name) => `f.facts -> '${name}'`).join(', ')}) IS NOT NULL`;

/** A prompt, if it holds what its turn has done. */
export const promptWithWork = (store: Store, uid: string): Frame | undefined =>
  selectFrames(store, HAS_WORK, uid)[0];

/** The frames with commands among the next few of a frame's project, oldest first. */
export const framesRunningAfter = (store: Store, { id, created_at }: Frame, within: number): Frame[] =>
  selectFrames(
    store,
    `f.id IN (SELECT id FROM frames WHERE origin = (SELECT origin FROM frames WHERE id = ?1) AND created_at > ?2 ORDER BY created_at LIMIT ?3)
     AND +f.status = 'accepted' AND f.facts -> 'commands' IS NOT NULL ORDER BY f.created_at, f.id`,
    id,
    created_at,
    within,
  );

// A path can be given from any folder, so either may be the end of the other.
const CHANGED = `EXISTS (SELECT 1 FROM json_each(files) WHERE
  substr('/' || replace(value, '\\', '/'), -length(?2) - 1) = '/' || ?2 OR substr(?2, -length(value) - 1) = '/' || value)`;

/** Those of some frames that changed a file or name it, and the decisions and gotchas of the turns that changed it. Newest first. */
export const framesOnFile = (
  store: Store,
  ids: readonly number[],
  path: string,
  name: string,
  onlyNotes: boolean,
): Frame[] =>
  selectFrames(
    store,
    `f.id IN (
       SELECT id FROM frames WHERE id IN (SELECT value FROM json_each(?1)) AND (instr(content, ?3) OR ${CHANGED})
       UNION SELECT note.id FROM (SELECT uid, parent FROM frames WHERE id IN (SELECT value FROM json_each(?1)) AND ${CHANGED}) turn
         JOIN frames note ON note.parent IN (turn.uid, turn.parent) AND note.category IN ('decision', 'gotcha'))
     AND +f.status = 'accepted' AND +f.kind ${onlyNotes ? "= 'note'" : "<> 'digest'"} ORDER BY f.created_at DESC, f.id DESC`,
    JSON.stringify(ids),
    path,
    name,
  );

export interface SessionRow {
  session: string;
  tool: string;
  started_at: string;
  last_at: string;
  frames: number;
}

/** Sessions whose id begins so, the latest first. */
export const sessionRows = (
  { db }: Store,
  origins: Origins,
  beginning: string,
  limit: number,
): SessionRow[] =>
  db.all(
    `SELECT session, max(created_at) AS last_at, tool, (SELECT min(created_at) FROM frames WHERE session = f.session) AS started_at, count(*) AS frames
     FROM frames f WHERE session >= ?2 AND session < ?2 || char(1114111) AND +origin IN (SELECT value FROM json_each(?1))
       AND kind IN ('prompt', 'reply') AND status = 'accepted'
     GROUP BY session ORDER BY last_at DESC LIMIT ?3`,
    JSON.stringify(origins),
    beginning,
    limit,
  );
