// What the user is told of a rule that has come or gone. It quotes withdrawn wording, so it is for no model.
import type { Frame } from '@waggle/hive-mind-shim-core';
import { DAY_MS, truncate, visibleLine } from '@waggle/hive-mind-shim-core/internal';
import { notesEndedBy, rulesChangedSince } from '../db/notes.js';
import { originsIn } from '../db/origins.js';
import { getFrame } from '../db/read.js';
import type { Store } from '../db/store.js';
import type { Caller } from './access.js';

const QUOTED_CHARS = 120;
const NEW_FOR_MS = 7 * DAY_MS;
const MAX_NEWS = 5;

const quoted = ({ id, content }: Frame): string => `#${id} "${truncate(visibleLine(content), QUOTED_CHARS)}"`;

const listed = (notes: readonly Frame[]): string => notes.map(quoted).join(' and ');

const undoing = (replaced: readonly Frame[]): string =>
  `hive-mind notes restore ${replaced.map(({ id }) => id).join(' ')} --instead`;

/** The notes that a frame has ended, and those that it may have. */
export function endedBy(store: Store, { uid }: Frame): { replaced: Frame[]; open: Frame[] } {
  const ended = notesEndedBy(store, uid);
  return {
    replaced: ended.filter(({ status }) => status === 'archived'),
    open: ended.filter(({ status }) => status === 'accepted'),
  };
}

/** What the inbox asks about an accepted note that a later frame may have ended. */
export function questionOn(store: Store, note: Frame): string | undefined {
  const later = note.status === 'accepted' && note.ended_by ? getFrame(store, note.ended_by) : undefined;
  if (later?.status !== 'accepted') return undefined;
  return later.kind === 'note'
    ? `Does ${quoted(later)} replace it?`
    : `Did you withdraw it in ${quoted(later)}?`;
}

/** A rule's state in one line, with the command that changes it. */
export function newsOf(store: Store, rule: Frame): string {
  const { id, status } = rule;
  const scope = rule.project === null ? ' for every project' : '';
  if (status === 'proposed')
    return `Proposed rule ${quoted(rule)}${scope}. To accept it: hive-mind inbox approve ${id}`;
  if (status === 'rejected')
    return `Rule ${quoted(rule)} was rejected before, and stays so. To accept it: hive-mind notes restore ${id}`;
  if (status === 'archived')
    return `Withdrew rule ${quoted(rule)}${scope}. Undo: hive-mind notes restore ${id}`;
  if (questionOn(store, rule))
    return `Rule ${quoted(rule)} still stands. To withdraw it: hive-mind notes archive ${id}`;
  const { replaced, open } = endedBy(store, rule);
  const noted = `Noted rule ${quoted(rule)}${scope}`;
  const doubt = open.length > 0 ? `. It may conflict with ${listed(open)}: see hive-mind inbox list` : '';
  return replaced.length > 0
    ? `${noted}, in place of ${listed(replaced)}${doubt}. Undo: ${undoing(replaced)}`
    : `${noted}${doubt}. Undo: hive-mind notes archive ${id}`;
}

/** What a note that the user has just saved or accepted has done to other rules. */
export function consequencesOf(store: Store, note: Frame): string[] {
  if (note.status !== 'accepted') return [];
  const { replaced, open } = endedBy(store, note);
  return [
    ...(replaced.length > 0 ? [`It replaces ${listed(replaced)}. Undo: ${undoing(replaced)}`] : []),
    ...(open.length > 0
      ? [`It may conflict with ${listed(open)}. Both stand; see \`hive-mind inbox list\`.`]
      : []),
  ];
}

/** The rules that were noted, replaced or withdrawn in turns of the last week, latest first. */
export function whatIsNew(store: Store, { place: { project }, settings }: Caller): string[] {
  if (!settings.announceRules) return [];
  const since = new Date(Date.now() - NEW_FOR_MS).toISOString();
  return rulesChangedSince(store, originsIn(store, { project }), since, MAX_NEWS).map((rule) =>
    newsOf(store, rule),
  );
}
