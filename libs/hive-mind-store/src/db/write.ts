import { type Frame, makeFrame, type NewFrame, type Project } from '@waggle/hive-mind-shim-core';
import { FIELD_NAMES, stableHash } from '@waggle/hive-mind-shim-core/internal';
import { withoutForgottenValues } from '../home/forgotten-values.js';
import { claimOrigin, originsIn } from './origins.js';
import { hasTombstone } from './known.js';
import { addPostings, termsOf } from './postings.js';
import { getFrame } from './read.js';
import { IN_LIST, toValues } from './rows.js';
import type { Store } from './store.js';
import { isFromColleague } from './colleagues.js';
import { getTracked, setTracking, trackEdit } from './tracking.js';
import { goesWithSources } from './sources.js';

export type SaveResult =
  { outcome: 'added' | 'revised' | 'known'; id: number } | { outcome: 'forgotten'; id: null };

const INSERT = `INSERT INTO frames (id, origin, terms, ${FIELD_NAMES.join(', ')})
  VALUES (?, ?, ?, ${FIELD_NAMES.map(() => '?').join(', ')})`;

export function insert(
  { db, dataDir }: Store,
  given: Omit<NewFrame, 'project'>,
  origin: number,
  keptId: number | null,
): number {
  // Every frame passes here, so no way in can bring back a forgotten value.
  const frame = withoutForgottenValues(dataDir, given);
  const terms = termsOf(frame);
  const id = db.run(INSERT, keptId, origin, terms.length, ...toValues(frame)).lastInsertRowid;
  addPostings(db, id, origin, terms);
  db.run('UPDATE origins SET frames = frames + 1, terms = terms + ? WHERE id = ?', terms.length, origin);
  return id;
}

/** For a frame that this transaction has found to be neither stored nor forgotten. */
export const addFrame = (store: Store, frame: NewFrame): number =>
  insert(store, frame, claimOrigin(store, frame.project), null);

/** Takes a frame out of the table and the index, and gives the origin that it had. */
export function removeFrame({ db }: Store, id: number): number | undefined {
  const row = db.get<{ origin: number; terms: number }>(
    'DELETE FROM frames WHERE id = ? RETURNING origin, terms',
    id,
  );
  if (!row) return undefined;
  db.run('DELETE FROM postings WHERE rowid = ?', id);
  db.run('UPDATE origins SET frames = frames - 1, terms = terms - ? WHERE id = ?', row.terms, row.origin);
  return row.origin;
}

/**
 * Drops a project's digests, or only those that quote one frame. A digest is made anew when it is missing. A global
 * note can be quoted in any project's.
 */
export function dropDigests(store: Store, project: string | null, quoting?: string): void {
  const digests = store.db.all<{ id: number }>(
    `SELECT id FROM frames INDEXED BY notes_by_origin WHERE kind IN ('note', 'digest') AND kind = 'digest'
       AND origin ${IN_LIST} AND instr(coalesce(sources, ''), ?)`,
    JSON.stringify(originsIn(store, { project: project === null ? 'all' : { key: project } })),
    quoting ? JSON.stringify(quoting) : '',
  );
  for (const { id } of digests) removeFrame(store, id);
}

type Judged = Pick<Frame, 'kind' | 'status' | 'content'>;

/** Whether a change takes away a note's wording, which a digest may hold as the note's or as its turn's. */
export const takesWordingAway = (before: Judged | undefined, { kind, status, content }: Judged): boolean =>
  kind === 'note' &&
  ((before !== undefined && before.content !== content) ||
    (before?.status !== status && (status === 'rejected' || status === 'archived')));

const BESIDE_TEXT = FIELD_NAMES.filter((name) => name !== 'content');
const UPDATE = `UPDATE frames SET ${BESIDE_TEXT.map((name) => `${name} = ?`).join(', ')} WHERE id = ?`;

const indexedIn = ({ content, files, facts }: Pick<Frame, 'content' | 'files' | 'facts'>): string =>
  JSON.stringify([content, files, facts]);

/** Writes a frame over the one with that id, which keeps its id and its project. */
export function replaceFrame(store: Store, id: number, frame: Omit<NewFrame, 'project'>): void {
  store.db.transaction(() => {
    const before = getTracked(store, id);
    if (!before) return;
    const kept = withoutForgottenValues(store.dataDir, frame);
    // A verdict leaves the words as they are, and taking them out of the index is most of a change's cost.
    if (indexedIn(kept) === indexedIn(before.frame)) store.db.run(UPDATE, ...toValues(kept, BESIDE_TEXT), id);
    else {
      const origin = removeFrame(store, id);
      if (origin !== undefined) insert(store, kept, origin, id);
    }
    setTracking(store, id, trackEdit(before, frame));
    if (takesWordingAway(before.frame, frame)) dropDigests(store, before.frame.project);
  });
}

function isForgotten(store: Store, frame: NewFrame): boolean {
  if (hasTombstone(store, frame.uid)) return true;
  const isDrawn = frame.kind === 'note' || frame.kind === 'digest';
  return isDrawn && goesWithSources(frame, (uid) => hasTombstone(store, uid));
}

/** What `saveFrame` would do, for a dry run. */
export function outcomeOfSaving(store: Store, frame: NewFrame): SaveResult['outcome'] {
  if (store.db.get('SELECT 1 FROM frames WHERE uid = ?', frame.uid)) return 'known';
  return isForgotten(store, frame) ? 'forgotten' : 'added';
}

/**
 * Stores a frame once for its uid. With `revise`, a later reply in the same turn takes the earlier one's place,
 * or is added to it if it `continues`.
 */
export function saveFrame(store: Store, frame: NewFrame, { revise = false } = {}): SaveResult {
  return store.db.transaction((): SaveResult => {
    const known = store.db.get<Pick<Frame, 'id' | 'created_at' | 'content'>>(
      'SELECT id, created_at, content FROM frames WHERE uid = ?',
      frame.uid,
    );
    if (known) {
      const isLaterReply = frame.kind === 'reply' && frame.created_at > known.created_at;
      if (!revise || !isLaterReply || known.content.endsWith(frame.content))
        return { outcome: 'known', id: known.id };
      const whole = frame.continues
        ? makeFrame({ ...frame, content: `${known.content}\n\n${frame.content}`, summary: undefined })
        : frame;
      replaceFrame(store, known.id, { ...whole, updated_at: frame.created_at });
      return { outcome: 'revised', id: known.id };
    }
    if (isForgotten(store, frame)) return { outcome: 'forgotten', id: null };
    return { outcome: 'added', id: addFrame(store, frame) };
  });
}

const MAX_FORMER_TEXTS = 50;

export type FrameChanges = Partial<
  Pick<
    Frame,
    | 'content'
    | 'status'
    | 'importance'
    | 'pinned'
    | 'category'
    | 'source'
    | 'parent'
    | 'sources'
    | 'created_at'
    | 'reviewed_by'
    | 'reviewed_at'
    | 'ended_by'
  >
>;

/** Nobody writes in another's name, so a colleague's note stays as it is beside the user's own wording. */
function saveAsOwn(
  store: Store,
  { content, category, importance, pinned, project }: Frame,
): Frame | undefined {
  const own = makeFrame({
    content,
    category,
    importance,
    pinned,
    tool: 'cli',
    project: project === null ? null : { key: project, repository: true },
  });
  saveFrame(store, own);
  return getFrame(store, own.uid);
}

/** Changes one frame and no other. The front door's `updateFrame` also follows an edit into the note's turns. */
export function updateFrame(store: Store, id: number, changes: FrameChanges): Frame {
  return store.db.transaction(() => {
    const before = getFrame(store, id);
    if (!before) throw new Error(`There is no frame #${id}. \`hive-mind log\` lists the latest.`);
    const after = { ...before, ...changes, updated_at: new Date().toISOString() };
    if (changes.content !== undefined) {
      const { content, summary } = makeFrame({ content: changes.content, tool: before.tool, project: null });
      if (content === '') throw new Error('The text is empty. To remove a frame, forget it.');
      Object.assign(after, { content, summary });
      if (isFromColleague(before) && content !== before.content) return saveAsOwn(store, after) ?? before;
      if (before.kind === 'note' && content !== before.content)
        after.former = [...(before.former ?? []), stableHash(before.content)].slice(-MAX_FORMER_TEXTS);
    }
    replaceFrame(store, id, after);
    return withoutForgottenValues(store.dataDir, after);
  });
}

/** Files a frame under another project. */
export function moveFrame(store: Store, id: number, project: Project): void {
  const before = getTracked(store, id);
  if (!before) return;
  removeFrame(store, id);
  insert(store, before.frame, claimOrigin(store, project), id);
  setTracking(store, id, { ...before, unsent: before.unsent + 1, edited: { project: '', ...before.edited } });
}
