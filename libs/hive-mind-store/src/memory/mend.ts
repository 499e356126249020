// Brings stored frames into line with the host's own record. What the user has edited or judged stays as it is.
import type { Frame, NewFrame, Project, TurnFacts } from '@waggle/hive-mind-shim-core';
import { keptFacts, WITHDRAWN } from '@waggle/hive-mind-shim-core/internal';
import { buryFrames } from '../db/erase.js';
import { drawnFrom } from '../db/notes.js';
import { getFrame } from '../db/read.js';
import { supportersOf } from '../db/sources.js';
import type { Store } from '../db/store.js';
import { getTracked } from '../db/tracking.js';
import { moveFrame, removeFrame, replaceFrame } from '../db/write.js';
import { reinstate } from '../learn/life.js';
import { isDrawnFromNotes, isTyped, noteUid } from '../learn/notes.js';

/** A reply that a later one has revised carries that one's time in both fields. */
const isEdited = ({ updated_at, created_at }: Frame): boolean => (updated_at ?? created_at) !== created_at;

/** A drawn note's uid is made from its first wording, so another wording is the user's. */
export const isUsersOwn = (note: Frame): boolean =>
  note.reviewed_at !== undefined ||
  note.pinned === true ||
  note.parent === null ||
  noteUid(note.parent, note.content) !== note.uid;

/** Removes a frame. One that other machines have is archived instead, which reaches them. */
function retire(store: Store, frame: Frame): void {
  if (getTracked(store, frame.id)?.revision === 0) removeFrame(store, frame.id);
  else replaceFrame(store, frame.id, { ...frame, status: 'archived' });
}

/** A rule that was proposed for every project goes with any of those that it was drawn from. */
export function dropProposalsFrom(store: Store, { uid }: Frame): void {
  const proposals = drawnFrom(store, uid).filter(
    (note) => note.status === 'proposed' && isDrawnFromNotes(note),
  );
  if (proposals.length > 0) buryFrames(store, new Set(proposals.map((note) => note.uid)));
}

/** Looks again at what was drawn from a frame that has changed from `before` to `after`, or is about to go. */
function reconsider(store: Store, before: Frame, after?: Frame): void {
  if (after?.status !== 'accepted' || !isTyped(after)) reinstate(store, before.uid);
  for (const note of drawnFrom(store, before.uid)) {
    if (note.kind === 'digest') removeFrame(store, note.id);
    if (note.kind === 'digest' || isUsersOwn(note)) continue;
    const isUnsaid = before.content.includes(note.content) && !after?.content.includes(note.content);
    const standing = supportersOf(note)
      .flatMap((uid) => (uid !== before.uid ? getFrame(store, uid) : isUnsaid ? undefined : after) ?? [])
      .filter(({ status, facts }) => status === 'accepted' && facts?.speaker !== 'template');
    if (standing.some(isTyped)) continue;
    for (const quoting of drawnFrom(store, note.uid))
      if (quoting.kind === 'digest') removeFrame(store, quoting.id);
    reinstate(store, note.uid);
    dropProposalsFrom(store, note);
    if (standing.length === 0) retire(store, note);
    else if (note.status === 'accepted') replaceFrame(store, note.id, { ...note, status: 'proposed' });
  }
}

/** A hook has seen the checkout itself, and may have heard of an ending that the record lacks. */
function correctedFacts(stored: TurnFacts = {}, recorded: TurnFacts = {}): TurnFacts | undefined {
  const { branch = recorded.branch, worktree = recorded.worktree } = stored;
  const speaker = stored.speaker === 'script' ? stored.speaker : recorded.speaker;
  const ending =
    recorded.ending === 'cut' && stored.ending !== 'running'
      ? (stored.ending ?? 'cut')
      : (recorded.ending ?? stored.ending);
  return keptFacts({ ...stored, ...recorded, branch, worktree, speaker, ending }, null);
}

/** The stored frame as it should be, if that is not as it is. */
export function correctionOf(stored: Frame, recorded: NewFrame): Frame | undefined {
  // A turn that has lost a note's sentence keeps its text, and can still turn out to be rewound.
  const isRewound = stored.status === 'accepted' && recorded.status === 'archived';
  if (isEdited(stored))
    return isRewound && stored.content.includes(WITHDRAWN) ? { ...stored, status: 'archived' } : undefined;
  const facts = correctedFacts(stored.facts, recorded.facts);
  const { status, content, summary, importance, created_at, files } = recorded;
  // A hook can have heard more of a reply than the file holds yet.
  const keepsText = stored.kind === 'reply' ? stored.content.includes(content) : stored.content === content;
  const changes: Partial<Frame> = {
    ...(!keepsText && { content, summary, importance }),
    ...(!keepsText && stored.kind === 'reply' && { created_at, updated_at: undefined }),
    // Another file than this one can be what shows a rewind, and only a hook can see that a script resumed a session.
    ...(stored.status === 'accepted' && status !== 'accepted' && { status }),
    ...(stored.parent === null && recorded.parent !== null && { parent: recorded.parent }),
    ...(JSON.stringify(facts) !== JSON.stringify(stored.facts) && { facts }),
    ...(files && files.length !== (stored.files?.length ?? 0) && { files }),
  };
  return Object.keys(changes).length > 0 ? { ...stored, ...changes } : undefined;
}

export function correct(store: Store, stored: Frame, corrected: Frame): void {
  replaceFrame(store, stored.id, corrected);
  reconsider(store, stored, corrected);
}

/** Takes out a frame that the record shows to be none: a wrapper, a remark before a tool call, a copy. */
export function discard(store: Store, frame: Frame): void {
  reconsider(store, frame);
  retire(store, frame);
}

export const mayDiscard = (frame: Frame): boolean => frame.status === 'accepted' && !isEdited(frame);

/** Files a frame, and the notes drawn from it, under another project. */
export function refile(store: Store, frame: Frame, project: Project): void {
  for (const drawn of drawnFrom(store, frame.uid)) {
    if (drawn.kind === 'digest') removeFrame(store, drawn.id);
    else if (drawn.parent === frame.uid && drawn.project === frame.project)
      moveFrame(store, drawn.id, project);
  }
  moveFrame(store, frame.id, project);
}
