import type { Store } from '../store.js';

export interface TermPostings {
  term: string;
  /** Frames that hold the term, newest first. */
  ids: number[];
  /** False when a common term had more frames than its share of the budget. */
  complete: boolean;
}

const POSTING_BUDGET = 12_000;
const MAX_ORIGINS_BY_NAME = 16;

const NEWEST = `SELECT json_group_array(rowid) AS ids FROM
  (SELECT rowid FROM postings WHERE postings MATCH ? ORDER BY rowid DESC LIMIT ?)`;

/**
 * Reads each term's frames within one budget, so that a query costs the same on any size of store.
 * With `asPrefix`, or very many origins, frames from other origins come too: the caller filters them out.
 */
export function readPostings(
  { db }: Store,
  terms: readonly string[],
  origins: readonly number[],
  { budget = POSTING_BUDGET, asPrefix = (_term: string): boolean => false } = {},
): TermPostings[] {
  const share = Math.ceil(budget / terms.length);
  return terms.map((term) => {
    const named = origins.map((origin) => `"${term}_${origin}"`).join(' OR ');
    const match = asPrefix(term)
      ? `"${term}"*`
      : origins.length > MAX_ORIGINS_BY_NAME && budget > POSTING_BUDGET
        ? `"${term}_"*`
        : named;
    const ids: number[] = JSON.parse(db.get<{ ids: string }>(NEWEST, match, share)?.ids ?? '[]');
    return { term, ids, complete: ids.length < share };
  });
}
