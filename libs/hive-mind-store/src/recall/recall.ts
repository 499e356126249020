import type { MemoryHit, RecallOptions } from '@waggle/hive-mind-shim-core';
import type { Scope } from '../origins.js';
import type { Store } from '../store.js';
import { briefFor } from './brief.js';
import { matchesFor } from './matches.js';

/** What a model should be given: the brief for an empty query, else the matches that clear the floor. */
export function recall(store: Store, query: string, options: RecallOptions): MemoryHit[] {
  const { project, alsoFrom, exclude = [] } = options;
  const scope: Scope = alsoFrom === 'all' ? { project: 'all' } : { project, alsoFrom };
  if (query !== '') return matchesFor(store, query, { ...scope, exclude, limit: options.limit ?? 6 });
  return briefFor(store, scope)
    .filter(({ frame }) => !frame || !exclude.includes(frame.id))
    .slice(0, options.limit);
}
