import type { Frame } from '@waggle/hive-mind-shim-core';
import {
  documentTerms,
  errorKey,
  gist,
  linesOfWork,
  queryTerms,
  reversalsIn,
  runsOfKey,
  stableHash,
} from '@waggle/hive-mind-shim-core/internal';
import { IN_LIST } from './rows.js';
import type { Database } from './sqlite.js';

/** Raise it with any change to the terms of a text. The next command then rebuilds the index. */
export const INDEX_VERSION = 3;

/** What a frame that gives a thing up is also indexed under. No word's term has an underscore. */
export const givenUp = (term: string): string => `_${term}`;

/** What a frame with a failed command is also indexed under, for a run of the error's words. */
export const failedWith = (run: string): string => `__${stableHash(run).slice(-12)}`;

/** What a note is also indexed under, so that one which says the same is found without reading the others. */
export const withGistOf = (text: string): string => `___${stableHash(gist(text).join(' '))}`;

export function termsOf({
  kind,
  content,
  files = [],
  facts,
}: Pick<Frame, 'kind' | 'content' | 'files' | 'facts'>): string[] {
  const errors = facts?.commands?.flatMap(({ error }) => error ?? []) ?? [];
  return [
    ...documentTerms([content, ...files, ...linesOfWork(facts)].join('\n')),
    ...new Set(reversalsIn(content).flatMap(({ thing }) => queryTerms(thing).map(givenUp))),
    ...new Set(errors.map(errorKey).flatMap((key) => (key ? runsOfKey(key).map(failedWith) : []))),
    ...(kind === 'note' ? [withGistOf(content)] : []),
  ];
}

export function addPostings(db: Database, id: number, origin: number, terms: readonly string[]): void {
  const tokens = [...terms, ''].join(`_${origin} `);
  db.run('INSERT INTO postings (rowid, tokens) VALUES (?, ?)', id, tokens);
}

export const indexVersionOf = (db: Database): number =>
  db.get<{ version: number }>('SELECT version FROM index_version')?.version ?? 0;

/** Builds the index afresh from the frames. */
export function reindex(db: Database): void {
  type Row = Pick<Frame, 'id' | 'kind' | 'content'> & {
    origin: number;
    files: string | null;
    facts: string | null;
  };
  const pageAfter = (id: number): Row[] =>
    db.all(
      'SELECT id, origin, kind, content, files, facts FROM frames WHERE id > ? ORDER BY id LIMIT 500',
      id,
    );
  db.transaction(() => {
    db.exec("INSERT INTO postings (postings) VALUES ('delete-all')");
    for (let rows = pageAfter(0); rows.length > 0; rows = pageAfter(rows.at(-1)?.id ?? Infinity)) {
      for (const { id, origin, kind, content, files, facts } of rows) {
        const terms = termsOf({
          kind,
          content,
          files: JSON.parse(files ?? '[]'),
          facts: JSON.parse(facts ?? '{}'),
        });
        addPostings(db, id, origin, terms);
        db.run('UPDATE frames SET terms = ?1 WHERE id = ?2 AND terms <> ?1', terms.length, id);
      }
    }
    db.exec(
      'UPDATE origins SET terms = (SELECT coalesce(sum(terms), 0) FROM frames WHERE origin = origins.id)',
    );
    db.run('UPDATE index_version SET version = ?', INDEX_VERSION);
  });
}

export interface IndexTotals {
  frames: number;
  terms: number;
  lastId: number;
  /** Those of the origins that have frames. */
  used: number[];
  /** How many origins the whole store has. */
  all: number;
}

export function indexTotals(db: Database, origins: readonly number[]): IndexTotals {
  const totals = db.get<Omit<IndexTotals, 'used'> & { used: string }>(
    `SELECT total(frames) AS frames, total(terms) AS terms, (SELECT max(id) FROM frames) AS lastId,
       json_group_array(id) FILTER (WHERE frames > 0) AS used, (SELECT count(*) FROM origins) AS "all" FROM origins WHERE id ${IN_LIST}`,
    JSON.stringify(origins),
  );
  const { frames = 0, terms = 0, lastId = 0, all = 0, used = '[]' } = totals ?? {};
  return { frames, terms, lastId, all, used: JSON.parse(used) };
}

function newest(db: Database, tokens: readonly string[], limit: number): number[] {
  if (tokens.length === 0) return [];
  const sql = `SELECT json_group_array(rowid) AS ids FROM
    (SELECT rowid FROM postings WHERE postings MATCH ? ORDER BY rowid DESC LIMIT ?)`;
  return JSON.parse(db.get<{ ids: string }>(sql, tokens.join(' OR '), limit)?.ids ?? '[]');
}

/** The ids of the newest frames that hold all the terms of any one spelling. */
export const framesHolding = (
  db: Database,
  spellings: readonly (readonly string[])[],
  origins: readonly number[] | 'any',
  limit: number,
): number[] =>
  newest(
    db,
    spellings.flatMap((terms) =>
      (origins === 'any' ? ['"*'] : origins.map((id) => `${id}"`)).map(
        (ending) => `(${terms.map((term) => `"${term}_${ending}`).join(' ')})`,
      ),
    ),
    limit,
  );

/** The same for terms that begin so, in every origin. */
export const framesBeginning = (db: Database, beginning: string, limit: number): number[] =>
  newest(db, [`"${beginning}"*`], limit);
