import type { MemoryHit } from '@waggle/hive-mind-shim-core';
import type { Scope } from '../origins.js';
import { listFrames } from '../read.js';
import type { Store } from '../store.js';

/** What a session opens with: the latest notes and replies. */
export function briefFor(store: Store, scope: Scope): MemoryHit[] {
  const latest = (kind: 'note' | 'reply', limit: number): MemoryHit[] =>
    listFrames(store, { ...scope, kind, status: 'accepted', limit }).map((frame) => ({
      section: kind === 'note' ? 'notes' : 'sessions',
      frame,
      text: frame.summary,
      reason: `a recent ${kind}`,
      score: 0,
    }));
  return [...latest('note', 5), ...latest('reply', 3)];
}
