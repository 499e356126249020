import type { Frame, MemoryHit, RecallOptions } from '@waggle/hive-mind-shim-core';
import { DAY_MS } from '@waggle/hive-mind-shim-core/internal';
import { inboxSize, notesOnShelf } from '../db/notes.js';
import { originsIn, type Scope } from '../db/origins.js';
import type { Store } from '../db/store.js';
import { SETTINGS } from '../home/settings/specs.js';
import { notesForBrief } from './brief-notes.js';
import { briefLine, sessionLines } from './brief-sessions.js';
import type { ForModel } from './for-model.js';

const daysAgo = (days: number): string => new Date(Date.now() - days * DAY_MS).toISOString();

export interface BriefOptions extends RecallOptions {
  /** It is wanted only to count the notes that do not fit, so what comes after them all is left out. */
  toCount?: boolean;
}

/** What a session opens with, in the order in which it should survive a small budget. */
export function briefFor(store: Store, scope: Scope, cleared: ForModel, options: BriefOptions): MemoryHit[] {
  const { exclude = [], maxChars = SETTINGS.maxInjectedChars.default } = options;
  const origins = originsIn(store, scope);
  const notes = (shelf: string, since: string, limit: number): Frame[] =>
    notesOnShelf(store, origins, shelf, since, limit).map(cleared);
  const { leading, others } = notesForBrief(store, origins, exclude, maxChars, cleared);
  if (options.toCount && others.every(({ leftOut }) => leftOut)) return [...leading, ...others];
  const open = ['open-loop', 'reminder', 'commitment']
    .flatMap((shelf) => notes(shelf, daysAgo(14), 2))
    .map((note) => briefLine('notes', note, 'recently left open'));
  const digest = notes('digest', daysAgo(7), 1).map((frame) =>
    briefLine('digest', frame, 'the digest of the last 7 days'),
  );

  const sessions = sessionLines(store, origins, cleared, options);
  const [latest = [], ...earlier] = sessions;

  const waiting = inboxSize(store, scope);
  const inbox: MemoryHit[] = waiting
    ? [
        {
          section: 'inbox',
          score: 0,
          reason: 'the depth of the inbox',
          text: `${waiting} proposed ${waiting === 1 ? 'note awaits' : 'notes await'} the user's review (\`hive-mind inbox list\`).`,
        },
      ]
    : [];
  const unsaid = open.filter(({ text }) => !sessions.flat().some((line) => line.text.includes(text)));
  return [...leading, ...latest, ...inbox, ...digest, ...others, ...unsaid, ...earlier.flat()].filter(
    ({ frame }) => !frame || !exclude.includes(frame.id),
  );
}
