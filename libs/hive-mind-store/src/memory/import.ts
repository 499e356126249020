import { type Frame, type NewFrame, type Project, summarizeTurn } from '@waggle/hive-mind-shim-core';
import { WITHDRAWN } from '@waggle/hive-mind-shim-core/internal';
import {
  framesSaying,
  hasSecondThoughts,
  hasTombstone,
  isCopyOfTurn,
  knowsSession,
  lastFrameId,
} from '../db/known.js';
import { dropEmptyOrigins } from '../db/origins.js';
import { getFrame } from '../db/read.js';
import { turnFramesOf } from '../db/sessions.js';
import type { Store } from '../db/store.js';
import { addFrame, outcomeOfSaving, saveFrame } from '../db/write.js';
import { withoutForgottenValues } from '../home/forgotten-values.js';
import { findTwin } from '../learn/merge.js';
import { noteUid } from '../learn/notes.js';
import { withoutWording } from '../learn/wording.js';
import { holdsIn, mayCapture, whyClosed } from './access.js';
import { followUp, saveCaptured } from './capture.js';
import { type Heard, type SessionStart, whatHooksHeard } from './heard.js';
import { correct, correctionOf, discard, isUsersOwn, mayDiscard, refile } from './mend.js';
import { settle } from './unfinished.js';

/** A turn from a host's session file. */
export interface PastTurn {
  /** From `withNotes`. */
  frames: NewFrame[];
  /** The uids of its frames that the settings keep out. */
  withheld: string[];
  /** Its id names it in every session, so the same id in another is a fork's copy. */
  hasUniqueId: boolean;
  /** The session that the host copied it from. It is kept only where nothing is left of that one. */
  copyOf?: string;
  /** The project that an earlier release filed it under, and by each frame's uid the one that it gave that frame. */
  formerProject?: string;
  formerUids?: Record<string, string>;
}

/** Follows the last turn of a file, and names what an earlier release may have stored from it by mistake. */
export interface FileEnd {
  tool: string;
  sessions: string[];
  /** An import stamps a frame with its record's time, and a hook with its own. */
  messageTimes: string[];
  hostPrompts: string[];
}

/** One frame of an export, a note from a tool's own files, a turn, or the start or the end of a session. */
export type Incoming =
  { frame: NewFrame } | { note: NewFrame } | { start: SessionStart } | { turn: PastTurn } | { end: FileEnd };

export type ImportOutcome = 'added' | 'known' | 'mended' | 'retired' | 'forgotten' | 'paused';

/** A prompt whose hook knew its words and its speaker better than the record does, and perhaps its reply too. */
const deferring = (recorded: NewFrame, stored: Frame, { isAnswered }: Heard): NewFrame => ({
  ...recorded,
  content: stored.content,
  parent: stored.parent,
  ...(isAnswered(stored.uid)
    ? { facts: stored.facts, files: stored.files }
    : { facts: { ...recorded.facts, speaker: stored.facts?.speaker } }),
});

/** Gives the function that stores an import's items, in their order, and says what became of each frame. Call that inside a transaction. */
export function importer(store: Store, dryRun: boolean): (item: Incoming) => ImportOutcome[] {
  const answers = new Map<string, boolean>();
  const once = (question: string, answer: () => boolean): boolean =>
    answers.get(question) ?? answers.set(question, answer()).get(question) === true;
  const lastIdBefore = lastFrameId(store);
  const mayBeTakenBack = hasSecondThoughts(store);
  let inFile = new Set<string>();
  const hear = whatHooksHeard(store);
  let heard: Heard | undefined;

  function takeFrame(frame: NewFrame): ImportOutcome {
    const { project } = frame;
    const isPaused = once(`paused ${project?.key}`, () => holdsIn(store, project, whyClosed));
    if (isPaused) return 'paused';
    const outcome = dryRun ? outcomeOfSaving(store, frame) : saveFrame(store, frame).outcome;
    return outcome === 'revised' ? 'known' : outcome;
  }

  const isClosed = (project: Project | null): boolean =>
    once(`closed ${project?.key}`, () => holdsIn(store, project, (settings) => !mayCapture(settings)));

  function takeNote(note: NewFrame): ImportOutcome {
    if (isClosed(note.project)) return 'paused';
    const outcome = outcomeOfSaving(store, note);
    if (outcome === 'forgotten') return outcome;
    // A file says nothing of when, so any verdict on the same words is the later.
    if (outcome === 'known' || findTwin(store, { ...note, created_at: '' })) return 'known';
    if (!dryRun) saveFrame(store, note);
    return 'added';
  }

  /** With no folder of its own here, a project is bound by the files of its clones. */
  const isKeptOut = (project: Project | null): boolean =>
    project !== null && project.root === undefined && isClosed(project);

  /** Whether the user has forgotten or reworded these words. A note bears the name of any turn that said them. */
  function wasTakenBack({ parent, content, project }: NewFrame, formerUids: Record<string, string>): boolean {
    if (!mayBeTakenBack) return false;
    const own = formerUids[parent ?? ''] ?? parent ?? '';
    return [own, ...[content, WITHDRAWN].flatMap((words) => framesSaying(store, words, project))]
      .map((source) => noteUid(source, content))
      .some((uid) => hasTombstone(store, uid) || (getFrame(store, uid)?.content ?? content) !== content);
  }

  const asHeard = (frame: NewFrame): NewFrame =>
    heard
      ? { ...frame, uid: heard.uidOf(frame.uid), parent: frame.parent && heard.uidOf(frame.parent) }
      : frame;

  function takeTurn({
    frames,
    withheld,
    hasUniqueId,
    copyOf,
    formerProject,
    formerUids = {},
  }: PastTurn): ImportOutcome[] {
    const said = frames.filter(({ kind }) => kind !== 'note').map(asHeard);
    if (copyOf && once(`knows ${copyOf}`, () => knowsSession(store, copyOf))) return said.map(() => 'known');
    for (const uid of [...withheld, ...said.map(({ uid }) => uid)]) inFile.add(uid);
    const paused = withheld.map((): ImportOutcome => 'paused');
    if (isKeptOut(said[0]?.project ?? null)) return [...paused, ...said.map((): ImportOutcome => 'paused')];
    // Whoever forgot a part of a turn would not want the parts that an earlier release had missed.
    const isForgotten = said.some(({ uid }) =>
      [uid, formerUids[uid]].some((one) => one && hasTombstone(store, one)),
    );

    const withdrawn = frames.filter((note) => note.kind === 'note' && wasTakenBack(note, formerUids));
    const without = withoutWording(withdrawn);
    function unsaid(frame: NewFrame): NewFrame {
      const content =
        withdrawn.length > 0
          ? without(frame, frame.kind === 'reply' ? said.filter(({ kind }) => kind === 'prompt') : [])
          : frame.content;
      return content === frame.content
        ? frame
        : { ...frame, content, summary: summarizeTurn(content), updated_at: new Date().toISOString() };
    }
    function drawNotes(frame: NewFrame): void {
      const { uid } = frame;
      followUp(store, frame);
      for (const note of frames.filter(({ kind, parent }) => kind === 'note' && parent === uid)) {
        const former = getFrame(store, noteUid(formerUids[uid] ?? uid, note.content));
        if (!withdrawn.includes(note) && !(former && isUsersOwn(former))) saveCaptured(store, note);
      }
    }
    function take(frame: NewFrame): ImportOutcome | [] {
      const stored = getFrame(store, frame.uid);
      if (!stored) {
        if (hasUniqueId && isCopyOfTurn(store, frame)) return 'known';
        if (isForgotten || heard?.hasGap) {
          inFile.add(formerUids[frame.uid] ?? frame.uid);
          return 'forgotten';
        }
        if (dryRun) return 'added';
        addFrame(store, unsaid(frame));
        settle(store, frame);
        drawNotes(frame);
        return 'added';
      }
      const recorded = heard && frame.kind === 'prompt' ? deferring(frame, stored, heard) : frame;
      const correction = correctionOf(stored, withoutForgottenValues(store.dataDir, recorded));
      const home = stored.project === formerProject ? frame.project : null;
      if (!dryRun) {
        if (correction) correct(store, stored, correction);
        if (home) refile(store, stored, home);
        if (correction && recorded === frame) drawNotes(frame);
      }
      // A rewind can be told in a later file than its turn, which this same import has then just added.
      if (correction && stored.id > lastIdBefore) return [];
      return correction || home ? 'mended' : 'known';
    }
    return [...paused, ...said.flatMap(take)];
  }

  function sweep({ tool, sessions, messageTimes, hostPrompts }: FileEnd): ImportOutcome[] {
    const [times, uids, read] = [new Set(messageTimes), new Set(hostPrompts), inFile];
    [inFile, heard] = [new Set(), undefined];
    if (times.size + uids.size === 0) return [];
    const mistakes = sessions
      .flatMap((session) => turnFramesOf(store, tool, session))
      .filter(({ uid, created_at }) => !read.has(uid) && (times.has(created_at) || uids.has(uid)))
      .flatMap(({ uid }) => getFrame(store, uid) ?? [])
      .filter(mayDiscard);
    if (!dryRun) {
      for (const frame of mistakes) discard(store, frame);
      dropEmptyOrigins(store);
    }
    return mistakes.map(() => 'retired');
  }

  return (item) => {
    if ('frame' in item) return [takeFrame(item.frame)];
    if ('note' in item) return [takeNote(item.note)];
    if ('start' in item) {
      heard = hear(item.start);
      return [];
    }
    return 'turn' in item ? takeTurn(item.turn) : sweep(item.end);
  };
}
