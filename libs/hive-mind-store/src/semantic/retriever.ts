import type { Store } from '../db/store.js';
import { indexedModel, passagesOf, sketchesIn } from '../db/vectors.js';
import { orNothing } from '../home/project-files.js';
import { distances, idAt, type Probe, type Records, recordsOf } from './codes.js';
import { compare, type Match } from './compare.js';
import { currentModel } from './model.js';
import { embedQuery } from './query.js';

export type { Match } from './compare.js';

/** A query's meaning. It knows nothing of status, kind or access, nor of frames that still wait to be indexed. */
export interface Meaning {
  /** The frames of those origins that are nearest, by falling coverage. */
  nearest(origins: readonly number[], limit: number): Match[];
  /** How near those frames are, in the order given. */
  of(ids: readonly number[]): Match[];
}

// Sketches are coarse, so more frames than were asked for go on to be compared token by token.
const SPARE = 10;

/** The frames whose sketches are nearest. Among equals, the newer blocks come first. */
function shortlist(blocks: Records[], probe: Probe, size: number): number[] {
  // A Buffer's indexOf is native, and far quicker than sorting.
  const measured = blocks.map((block) => ({ block, away: distances(probe, block) }));
  const all = Buffer.concat(measured.map(({ away }) => away));
  const ids: number[] = [];
  for (let distance = 0; distance < 256 && ids.length < size; distance++) {
    for (const { block, away } of all.includes(distance) ? measured.toReversed() : []) {
      for (let at = -1; ids.length < size && (at = away.indexOf(distance, at + 1)) >= 0;)
        ids.push(idAt(block, at));
    }
  }
  return ids;
}

/**
 * Undefined where search by meaning is off or broken, or the model does not know the query's language. Words go on
 * working whatever is wrong with the model, and `status` says what is.
 */
export const meaningOf = (store: Store, query: string): Meaning | undefined =>
  orNothing(() => {
    const model = currentModel(store.dataDir);
    const vectors = model && indexedModel(store) === model.id && embedQuery(store, model, query);
    if (!vectors) return undefined;
    const compared = new Map<number, Match>();
    const matches = (ids: readonly number[]): Match[] => {
      const fresh = ids.filter((id) => !compared.has(id));
      for (const match of compare(model, vectors, passagesOf(store, fresh))) compared.set(match.id, match);
      return ids.flatMap((id) => compared.get(id) ?? []);
    };
    const nearest: Meaning['nearest'] = (origins, limit) => {
      const blocks = sketchesIn(store, origins).map((block) => recordsOf(block, model.dimensions));
      return matches(shortlist(blocks, vectors.whole, limit + SPARE))
        .sort((a, b) => b.coverage - a.coverage)
        .slice(0, limit);
    };
    return {
      nearest: (origins, limit) => orNothing(() => nearest(origins, limit)) ?? [],
      of: (ids) => orNothing(() => matches(ids)) ?? [],
    };
  });
