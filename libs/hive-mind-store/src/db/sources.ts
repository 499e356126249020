import type { Frame } from '@waggle/hive-mind-shim-core';

type Drawn = Pick<Frame, 'kind' | 'status' | 'parent' | 'sources' | 'pinned' | 'former' | 'reviewed_at'>;

export const supportersOf = ({ parent, sources = [] }: Drawn): string[] =>
  parent ? [parent, ...sources] : sources;

/**
 * Whether a note or digest is forgotten because frames that it was drawn from are. A note stays while any of its turns
 * does, and for good once the user has rewritten or pinned it.
 */
export function goesWithSources(frame: Drawn, isGone: (uid: string) => boolean): boolean {
  const { kind, status, parent, pinned, former, reviewed_at } = frame;
  const from = supportersOf(frame);
  if (!from.some(isGone)) return false;
  // What sync keeps of a text that lost a conflict is only a copy.
  const isCopy = status === 'archived' && reviewed_at === undefined;
  if (kind === 'digest' || isCopy) return true;
  return !pinned && former === undefined && (!parent || from.every(isGone));
}
