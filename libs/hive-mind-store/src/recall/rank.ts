import { type Frame, queryTerms } from '@waggle/hive-mind-shim-core';
import { originsIn } from '../origins.js';
import { countFrames, filterSql, type FrameFilter, newestFirst } from '../read.js';
import { IN_LIST, selectFrames } from '../rows.js';
import type { Store } from '../store.js';
import { readPostings } from './postings.js';

export interface Ranked {
  frame: Frame;
  score: number;
  /** The query's terms that the frame holds. */
  matched: string[];
}

export interface RankOptions extends FrameFilter {
  limit: number;
  exclude?: readonly number[];
  /** For a person's search: read far more of the index, and let a word that is nowhere match as a beginning. */
  thorough?: boolean;
  /** The last word is still being typed. */
  prefix?: boolean;
}

const MAX_TERMS = 32;

/** Frames by the rarity of the words that they share with the query. */
export function rankFrames(store: Store, query: string, options: RankOptions): Ranked[] {
  const { limit, exclude = [], thorough = false } = options;
  const origins = originsIn(store, options);
  const terms = queryTerms(query).slice(0, MAX_TERMS);
  if (origins.length === 0 || terms.length === 0) return [];
  const total = countFrames(store, { project: options.project });
  const postings = readPostings(
    store,
    terms,
    origins,
    thorough ? { budget: 400_000, asPrefix: (term) => options.prefix === true && term === terms.at(-1) } : {},
  );
  const found = new Map<number, { score: number; matched: string[] }>();
  for (const { term, ids } of postings) {
    const weight = Math.log(1 + (total + 1) / (ids.length + 0.5));
    for (const id of ids) {
      const { score, matched } = found.get(id) ?? { score: 0, matched: [] };
      found.set(id, { score: score + weight, matched: [...matched, term] });
    }
  }
  for (const id of exclude) found.delete(id);
  const best = [...found].sort((a, b) => b[1].score - a[1].score || b[0] - a[0]).map(([id]) => id);
  const { sql, values } = filterSql({ status: 'accepted', ...options });
  const ids = JSON.stringify(best.slice(0, thorough ? 20_000 : limit * 4));
  return selectFrames(
    store,
    `f.id ${IN_LIST} AND +f.origin ${IN_LIST}${sql}`,
    ids,
    JSON.stringify(origins),
    ...values,
  )
    .map((frame) => ({ frame, score: 0, matched: [], ...found.get(frame.id) }))
    .sort((a, b) => b.score - a.score || newestFirst(a.frame, b.frame))
    .slice(0, limit);
}
