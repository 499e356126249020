import { type MemoryHit, queryTerms, type RecallOptions } from '@waggle/hive-mind-shim-core';
import type { Scope } from '../origins.js';
import type { Store } from '../store.js';
import { briefFor } from './brief.js';
import { rankFrames } from './rank.js';

/** What a model should be given: the brief for an empty query, else the matches that clear the floor. */
export function recall(store: Store, query: string, options: RecallOptions): MemoryHit[] {
  const { project, alsoFrom, exclude = [], limit = 6 } = options;
  const scope: Scope = alsoFrom === 'all' ? { project: 'all' } : { project, alsoFrom };
  if (query === '')
    return briefFor(store, scope).filter(({ frame }) => !frame || !exclude.includes(frame.id));
  const needed = queryTerms(query).length > 3 ? 2 : 1;
  return rankFrames(store, query, { ...scope, exclude, limit })
    .filter(({ matched }) => matched.length >= needed)
    .map(({ frame, score, matched }) => ({
      section: 'matches',
      frame,
      text: frame.summary,
      reason: `matches ${matched.join(', ')}`,
      score,
    }));
}
