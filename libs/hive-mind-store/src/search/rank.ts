import type { Frame } from '@waggle/hive-mind-shim-core';
import { DAY_MS } from '@waggle/hive-mind-shim-core/internal';
import { originsIn, type Resolved } from '../db/origins.js';
import {
  candidatesAmong,
  filterSql,
  type FrameFilter,
  framesAmong,
  listFrames,
  newestFirst,
} from '../db/read.js';
import type { Store } from '../db/store.js';
import { blend, type Candidate } from './blend.js';
import { type Period, periodIn } from './dates.js';
import { isTelling } from './filler.js';
import type { Shared } from './floor.js';
import { withMeaning } from './fuse.js';
import { type PostingOptions, type Postings, readPostings, termsIn, weightOf } from './postings.js';
import { queryWords } from './query.js';
import { read, type Reading } from './reading.js';
import { RANK } from './weights.js';
import { newerStatementsFirst } from './supersede.js';

export interface Ranked {
  frame: Frame;
  score: number;
  /** The query's terms that the frame holds. None, when it is here for its neighbour or its date. */
  matched: string[];
}

export interface RankOptions extends FrameFilter, Omit<PostingOptions, 'narrowed'> {
  limit: number;
  exclude?: readonly number[];
}

/** A query with what the index holds for it. */
export interface Lookup {
  query: string;
  options: RankOptions;
  filter: Resolved<FrameFilter>;
  narrowed: boolean;
  postings: Postings;
  period?: Period;
}

export type Hit = Ranked &
  Shared & {
    /** With search by meaning: how near the frame's best passage is. */
    similarity?: number;
  };

/** How many frames are looked at beyond their terms, and how many frames are read. */
const CANDIDATES = { quick: 48, dated: 300, thorough: 2000, narrowed: 100_000 };
const READ = { quick: 16, thorough: 50 };

export const isWithin = (time: string, period: Period | undefined): boolean =>
  period !== undefined && time >= period.from && time <= period.to;

/** The ids whose terms weigh most, the newer first among equals. */
function heaviest(postings: Postings, count: number): number[] {
  // Thousands of frames share a few dozen masks, so it is the masks that are weighed and sorted.
  const byMask = new Map<number, number[]>();
  postings.masks.forEach((mask, id) => byMask.get(mask)?.push(id) ?? byMask.set(mask, [id]));
  const weighed = Array.from(byMask, ([mask, ids]) => ({ ids, weight: weightOf(mask, postings) }));
  const best: number[] = [];
  for (const { ids } of weighed.sort((a, b) => b.weight - a.weight)) {
    if (best.length >= count) break;
    best.push(...ids.slice(0, count - best.length));
  }
  return best;
}

/** What reading a frame adds to the index's word on it: how often its terms stand, and how close together. */
function closenessOf({ counts, together, inPhrase }: Reading, length: number, postings: Postings): number {
  const saturation = RANK.saturation * (1 - RANK.repeatLength + RANK.repeatLength * length);
  let repetition = 0;
  counts.forEach(
    (count, { weight }) => (repetition += count > 1 ? (weight * (count - 1)) / (count + saturation) : 0),
  );
  return (
    RANK.frequency * repetition +
    RANK.together * weightOf(together, postings) +
    RANK.phrase * weightOf(inPhrase, postings)
  );
}

function priorOf({ kind, pinned, importance, created_at }: Frame): number {
  const days = Math.max(0, Date.now() - Date.parse(created_at)) / DAY_MS;
  const standing = kind === 'prompt' ? RANK.prompt : pinned || importance === 'critical' ? RANK.pinned : 1;
  return standing * (1 + RANK.recency * 0.5 ** (days / RANK.halfLifeDays));
}

export function lookUp(store: Store, query: string, options: RankOptions): Lookup {
  const origins = originsIn(store, options);
  const filter = { ...options, origins, status: options.status ?? 'accepted' };
  const narrowed = filterSql(filter).values.length > 1;
  const period = periodIn(query.slice(0, 1200));
  const words = queryWords(period ? query.replace(period.phrase, ' ') : query);
  const postings = readPostings(store, words.length > 0 ? words : queryWords(query), origins, {
    ...options,
    narrowed,
  });
  return { query, options, filter, narrowed, postings, period };
}

function byWords(store: Store, { options, filter, narrowed, postings, period }: Lookup): Hit[] {
  const { limit, exclude = [], thorough = false } = options;
  const depth = thorough ? 'thorough' : 'quick';
  for (const id of exclude) postings.masks.delete(id);

  const ids = heaviest(
    postings,
    thorough
      ? Math.max(limit * 3, narrowed ? CANDIDATES.narrowed : CANDIDATES.thorough)
      : CANDIDATES[period ? 'dated' : 'quick'],
  );
  if (period)
    ids.push(
      ...listFrames(store, { ...options, since: period.from, before: period.to, limit: 20 }).map(
        ({ id }) => id,
      ),
    );
  const rows = candidatesAmong(store, ids, filter);
  const lengths = new Map(rows.map(({ id, terms }) => [id, terms / (postings.averageLength || 1)]));
  const matches = rows.map(
    ({ id }) =>
      weightOf(postings.masks.get(id) ?? 0, postings) /
      (1 - RANK.length + RANK.length * (lengths.get(id) ?? 1)),
  );
  const top = matches.reduce((a, b) => Math.max(a, b), Number.MIN_VALUE);
  const dated = ({ created_at }: Pick<Frame, 'created_at'>, score: number): number =>
    isWithin(created_at, period) ? RANK.dated * score + RANK.datedAlone : score;
  const bestFirst = (a: Candidate, b: Candidate): number =>
    dated(b, b.score) - dated(a, a.score) || b.id - a.id;
  const best = rows
    .map((row, i): Candidate => ({
      ...row,
      own: (matches[i] ?? 0) / top,
      score: (matches[i] ?? 0) / top,
      near: 0,
    }))
    .sort(bestFirst);

  const left = new Set(exclude);
  const finalists = new Map(
    blend(store, best, postings, depth)
      .filter(({ id }) => !left.has(id))
      .sort(bestFirst)
      .slice(0, limit * 3 + READ[depth])
      .map((candidate) => [candidate.id, candidate]),
  );
  return framesAmong(store, [...finalists.keys()], filter)
    .filter(isTelling)
    .map((frame) => {
      const { score = 0, near = 0 } = finalists.get(frame.id) ?? {};
      const mask = postings.masks.get(frame.id) ?? 0;
      const reading = read(
        frame.content,
        postings.terms.filter(({ bit, readDownTo }) => mask & bit || frame.id < readDownTo),
      );
      const found = reading.occurrences.reduce((bits, { term }) => bits | term.bit, 0);
      const closeness = closenessOf(reading, lengths.get(frame.id) ?? 1, postings) / top;
      return {
        frame,
        matched: termsIn(mask | found, postings).map(({ term }) => term),
        // A term that reading does not find is a file's name, or an irregular form.
        near: near | reading.together | (mask & ~found),
        stressed: (near & mask) | reading.inPhrase | reading.repeated,
        score: dated(frame, score + RANK.reading[depth] * closeness) * priorOf(frame),
      };
    })
    .sort((a, b) => b.score - a.score || newestFirst(a.frame, b.frame));
}

/** The one ranking, behind hooks, `search`, MCP and the viewer. It takes the excluded frames out of the lookup. */
export function rankFrames(store: Store, lookup: Lookup): Hit[] {
  const ranked = withMeaning(store, lookup, byWords(store, lookup));
  // Whoever names a time asks what held then.
  return lookup.period ? ranked : newerStatementsFirst(ranked);
}
