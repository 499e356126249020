import { type Frame, type NewFrame, queryTerms } from '@waggle/hive-mind-shim-core';
import { originsIn } from './origins.js';
import { IN_LIST, selectFrames } from './rows.js';
import type { Store } from './store.js';
import { outcomeOfSaving, saveFrame, type SaveResult, updateFrame } from './write.js';

const FRAMING = [
  'alway',
  'never',
  'rememb',
  'rule',
  'futur',
  'forward',
  'go',
  'decid',
  'decis',
  'project',
  'repo',
  'make',
  'sure',
];
const MAX_SOURCES = 20;

/** What a note says, without how it is put: its terms in order, and whether it forbids. */
function gist(text: string): string {
  const forbids = /\b(?:never|not|no|avoid|stop)\b|n['’]t\b/i.test(text);
  return `${forbids} ${queryTerms(text)
    .filter((term) => !FRAMING.includes(term))
    .join(' ')}`;
}

function findTwin(store: Store, note: NewFrame): Frame | undefined {
  const longest = queryTerms(note.content).reduce(
    (a, b) => (b.length > a.length && !FRAMING.includes(b) ? b : a),
    '',
  );
  return selectFrames(
    store,
    `f.origin ${IN_LIST} AND f.kind IN ('note', 'digest') AND f.kind = 'note' AND f.status <> 'archived' AND f.content LIKE ? ORDER BY f.id DESC LIMIT 30`,
    JSON.stringify(originsIn(store, { project: note.project })),
    // LIKE ignores case in ASCII alone, and a stem can end in another letter than its word.
    /^[a-z\d]+$/.test(longest) ? `%${longest.slice(0, -1)}%` : '%',
  ).find((other) => gist(other.content) === gist(note.content));
}

/**
 * Saves any captured frame. A note drawn from a turn is merged with one that says the same, which keeps its
 * status, so that a rejected note is not proposed again, and takes the later date, so that it counts as current.
 */
export function saveCaptured(store: Store, frame: NewFrame): SaveResult {
  return store.db.transaction((): SaveResult => {
    const { parent } = frame;
    const isLearning = frame.kind === 'note' && parent !== null && outcomeOfSaving(store, frame) === 'added';
    const twin = isLearning ? findTwin(store, frame) : undefined;
    if (!twin || parent === null) return saveFrame(store, frame, { revise: true });
    // A note that someone wrote or shared stands on its own, and must not go when this turn is forgotten.
    if (twin.parent !== null && ![twin.parent, ...(twin.sources ?? [])].includes(parent)) {
      const sources = [...(twin.sources ?? []), parent].slice(-MAX_SOURCES);
      updateFrame(store, twin.id, {
        sources,
        created_at: frame.created_at > twin.created_at ? frame.created_at : twin.created_at,
      });
    }
    return { outcome: 'known', id: twin.id };
  });
}
