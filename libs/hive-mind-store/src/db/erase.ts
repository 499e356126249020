import type { Frame } from '@waggle/hive-mind-shim-core';
import { eraseSpooled } from '../home/spool.js';
import { dropEmptyOrigins, originsIn } from './origins.js';
import { hasTombstone } from './known.js';
import { type FrameFilter, filterSql, getFrame } from './read.js';
import { IN_LIST, selectFrames } from './rows.js';
import { goesWithSources } from './sources.js';
import type { Store } from './store.js';

const DRAWN = "kind IN ('note', 'digest')";

// SQLite keeps several copies of a list that it is given, and a project can have any number of frames.
const LIST_LENGTH = 2000;

function* inLists(items: readonly unknown[]): Generator<string> {
  for (let at = 0; at < items.length; at += LIST_LENGTH)
    yield JSON.stringify(items.slice(at, at + LIST_LENGTH));
}

/** The values of a query's one column, for a list of any length. */
const valuesFor = <T>({ db }: Store, query: string, items: readonly unknown[]): T[] =>
  Array.from(inLists(items), (list): T[] =>
    JSON.parse(db.get<{ found: string }>(query, list)?.found ?? '[]'),
  ).flat();

/** Gives the function that names the notes and digests which were drawn from any of some frames. */
export function derivations(store: Store): (uids: readonly string[]) => string[] {
  const bySource = new Map<string, string[]>();
  // Parents have an index, and sources have none.
  const links = store.db.all<{ uid: string; source: string }>(
    `SELECT uid, value AS source FROM frames INDEXED BY notes_by_origin, json_each(sources)
     WHERE ${DRAWN} AND sources IS NOT NULL`,
  );
  for (const { uid, source } of links) {
    if (!bySource.get(source)?.push(uid)) bySource.set(source, [uid]);
  }
  const children = `SELECT json_group_array(uid) AS found FROM frames INDEXED BY frames_by_parent
    WHERE parent ${IN_LIST} AND ${DRAWN}`;
  return (uids) => [
    ...valuesFor<string>(store, children, uids),
    ...uids.flatMap((uid) => bySource.get(uid) ?? []),
  ];
}

export interface Fate {
  /** The uids that were named, and those of the notes and digests that go with them. */
  gone: Set<string>;
  /** The notes that were drawn from them, and stay. */
  kept: Frame[];
}

/** `isSpared` keeps a note that would go otherwise. */
export function fateOf(store: Store, uids: readonly string[], isSpared?: (note: Frame) => boolean): Fate {
  const drawnFrom = derivations(store);
  const gone = new Set(uids);
  const kept = new Map<string, Frame>();
  function goes(uid: string): boolean {
    const frame = gone.has(uid) ? undefined : getFrame(store, uid);
    if (!frame) return false;
    const isGoing =
      goesWithSources(frame, (source) => gone.has(source) || hasTombstone(store, source)) &&
      !isSpared?.(frame);
    if (isGoing) gone.add(uid);
    else kept.set(uid, frame);
    return isGoing;
  }
  for (let latest = uids; latest.length > 0;) latest = drawnFrom(latest).filter(goes);
  return { gone, kept: [...kept.values()].filter(({ uid }) => !gone.has(uid)) };
}

/** The origins of the projects that have frames besides these, and that of the global notes. */
function originsOutlasting(store: Store, uids: readonly string[]): number[] {
  const going = new Map<number, number>();
  const query = `SELECT json_group_array(origin) AS found FROM frames WHERE uid ${IN_LIST}`;
  for (const origin of valuesFor<number>(store, query, uids)) going.set(origin, (going.get(origin) ?? 0) + 1);
  const origins = store.db.all<{ id: number; project: string | null; frames: number }>(
    'SELECT id, project, frames FROM origins',
  );
  const staying = origins
    .filter(({ id, frames }) => frames > (going.get(id) ?? 0))
    .map(({ project }) => project);
  return origins.filter(({ project }) => project === null || staying.includes(project)).map(({ id }) => id);
}

/** Those notes among some frames that another frame could quote. A project that goes whole leaves none. */
export function quotableNotesAmong(store: Store, uids: readonly string[]): Frame[] {
  const origins = JSON.stringify(originsOutlasting(store, uids));
  return Array.from(inLists(uids), (list) =>
    selectFrames(store, `f.uid ${IN_LIST} AND +f.kind = 'note' AND +f.origin ${IN_LIST}`, list, origins),
  ).flat();
}

/** The uids of the frames that pass a filter, without reading their text. */
export function uidsOf(store: Store, filter: FrameFilter): string[] {
  const { sql, values } = filterSql(filter);
  const query = `SELECT json_group_array(uid) AS uids FROM frames f WHERE f.origin ${IN_LIST}${sql}`;
  const origins = JSON.stringify(originsIn(store, filter));
  return JSON.parse(store.db.get<{ uids: string }>(query, origins, ...values)?.uids ?? '[]');
}

export function idsOf(store: Store, uids: readonly string[]): number[] {
  const query = `SELECT json_group_array(id) AS found FROM frames WHERE uid ${IN_LIST}`;
  return valuesFor<number>(store, query, uids).sort((a, b) => a - b);
}

function removeFrames({ db }: Store, list: string): void {
  db.run(
    `UPDATE origins SET frames = origins.frames - gone.frames, terms = origins.terms - gone.terms
     FROM (SELECT origin, count(*) AS frames, sum(terms) AS terms FROM frames WHERE id ${IN_LIST} GROUP BY origin) gone
     WHERE id = gone.origin`,
    list,
  );
  db.run(`DELETE FROM postings WHERE rowid ${IN_LIST}`, list);
  db.run(`DELETE FROM frames WHERE id ${IN_LIST}`, list);
}

/** Uids are random, so removing frames in their order touches pages all over that index: keep it in memory. */
function withLargerCache({ db }: Store, work: () => void): void {
  const usual = db.get<{ cache_size: number }>('PRAGMA cache_size')?.cache_size ?? -2000;
  db.exec('PRAGMA cache_size = -16000');
  try {
    work();
  } finally {
    db.exec(`PRAGMA cache_size = ${usual}`);
  }
}

/** The half of forgetting that fits in a transaction. The text stays in the files until they are rewritten. */
export function buryFrames(store: Store, all: ReadonlySet<string>): number[] {
  const { db, dataDir } = store;
  return db.transaction(() => {
    // In the order of their index, each of its pages is visited once.
    const sorted = [...all].sort();
    const now = new Date().toISOString();
    for (const list of inLists(sorted))
      db.run(
        'INSERT OR IGNORE INTO tombstones (uid, forgotten_at) SELECT value, ? FROM json_each(?)',
        now,
        list,
      );
    const ids = idsOf(store, sorted);
    withLargerCache(store, () => {
      for (const list of inLists(ids)) removeFrames(store, list);
    });
    dropEmptyOrigins(store);
    eraseSpooled(dataDir, all);
    return ids;
  });
}
