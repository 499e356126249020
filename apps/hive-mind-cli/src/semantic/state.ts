import { plural } from '@waggle/hive-mind-shim-core/internal';
import { countFrames, type Store } from '@waggle/hive-mind-store';
import { countUnindexed, isSemanticOn, readModelRecord } from '@waggle/hive-mind-store/internal';

export interface SemanticState {
  /** Null if its record is damaged. */
  model: string | null;
  indexed: number;
  waiting: number;
}

/** Null while it is off. */
export function semanticState(store: Store): SemanticState | null {
  if (!isSemanticOn(store.dataDir)) return null;
  const waiting = countUnindexed(store);
  const indexed = Math.max(0, countFrames(store, { project: 'all' }) - waiting);
  return { model: readModelRecord(store.dataDir)?.source ?? null, indexed, waiting };
}

export const describeSemantic = ({ model, indexed, waiting }: SemanticState): string =>
  `${model ?? 'an unknown model'}, ${plural(indexed, 'frame')} indexed${waiting > 0 ? `, ${waiting.toLocaleString('en')} waiting` : ''}`;
