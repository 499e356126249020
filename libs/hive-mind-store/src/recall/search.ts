import { queryTerms } from '@waggle/hive-mind-shim-core';
import { type FrameFilter, listFrames } from '../read.js';
import type { Store } from '../store.js';
import { type Ranked, type RankOptions, rankFrames } from './rank.js';

/** A person's or an agent's search. Any text is a valid query, and there is no relevance floor. */
export function searchFrames(
  store: Store,
  query: string,
  filter: FrameFilter & Pick<RankOptions, 'limit' | 'prefix'>,
): Ranked[] {
  const text = query.replaceAll('\0', ' ').trim();
  if (queryTerms(text).length > 0) return rankFrames(store, text, { ...filter, thorough: true });
  // Stop words, punctuation and emoji are not in the index.
  const frames = text ? listFrames(store, { status: 'accepted', ...filter, containing: text }) : [];
  return frames.map((frame) => ({ frame, score: 0, matched: [] }));
}
