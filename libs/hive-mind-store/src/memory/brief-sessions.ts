// The brief's lines on where the latest sessions left off.
import type { Frame, MemoryHit, MemorySection, RecallOptions } from '@waggle/hive-mind-shim-core';
import { oneLine, splitSentences, truncate } from '@waggle/hive-mind-shim-core/internal';
import { farAhead } from '../db/dates.js';
import { listFrames, newestFirst } from '../db/read.js';
import { latestSessions } from '../db/sessions.js';
import type { Store } from '../db/store.js';
import { sessionOnBranch } from '../db/work.js';
import { otherBranch } from '../home/checkout.js';
import { withoutFixedWording } from '../search/fixed-wording.js';
import { markOf } from '../search/passages.js';
import type { ForModel } from './for-model.js';
import { gistOf } from './gist.js';
import { type LeftOff, leftOffIn } from './left-off.js';
import {
  asCode,
  doubtsOf,
  endedAt,
  endingText,
  errorText,
  fileList,
  listOf,
  stepText,
  stoppedCommand,
} from './work-text.js';

const SESSIONS = 3;
const CHARS = {
  task: 500,
  request: 240,
  first: 160,
  plan: 1400,
  earlierPlan: 300,
  elsewhere: 120,
  step: 100,
};
const SHOWN_STEPS = { done: 5, open: 8 };

/** A line of the brief. A prompt can later be given the parts of its frame that were cut. */
export function briefLine(
  section: MemorySection,
  frame: Frame,
  reason: string,
  text = frame.summary,
): MemoryHit {
  const isWhole =
    text.includes(frame.content) || oneLine(text).includes(oneLine(withoutFixedWording(frame.content)));
  return {
    section,
    frame,
    text,
    reason,
    score: 0,
    ...(!isWhole && { cut: true, told: splitSentences(text).map(markOf) }),
  };
}

/** A request says what it is about at its beginning, and a plan's steps are in order, so both are cut at their end. */
const opening = ({ content }: Frame, maxChars: number): string =>
  truncate(oneLine(withoutFixedWording(content)), maxChars);

/** Its mark changes with how its turn stands, so a model that was told "running" can be told the end. */
const workLine = ({ turn }: LeftOff, text: string, reason: string): MemoryHit => ({
  section: 'sessions',
  frame: turn,
  label: 'work',
  text,
  reason,
  score: 0,
  told: [markOf(`work ${turn.id} ${turn.facts?.ending}`)],
});

function workText(left: LeftOff, { project, checkout, session }: RecallOptions): string[] {
  const { steps, failing, turn } = left;
  const listed = (isDone: boolean): string[] =>
    steps
      .filter(({ state }) => (state === 'done') === isDone)
      .map((step) => truncate(stepText(step), CHARS.step));
  const [done, open, stopped] = [listed(true), listed(false), stoppedCommand(turn)];
  const isOpen = turn.facts?.ending !== undefined || open.length > 0 || failing !== undefined;
  const doubts = doubtsOf(left, project, checkout?.branch);
  return [
    endingText(left, session),
    isOpen && done.length > 0 && `Done: ${listOf(done, SHOWN_STEPS.done, '; ')}.`,
    open.length > 0 && `Not done: ${listOf(open, SHOWN_STEPS.open, '; ')}.`,
    failing && `Last failing command: ${asCode(failing.line)}, with: ${errorText(failing)} —`,
    stopped && `${asCode(stopped.line)} had not ended.`,
    doubts.length > 0 && `This may be out of date: ${doubts.join('; ')}.`,
  ].flatMap((sentence) => sentence || []);
}

const branchLabel = ({ turn }: LeftOff, { checkout }: RecallOptions): string | undefined => {
  const { branch, worktree } = turn.facts ?? {};
  if (branch) return otherBranch(branch, checkout);
  return worktree && checkout && worktree !== checkout.worktree
    ? `In another worktree, ${worktree}`
    : undefined;
};

function linesOf(left: LeftOff, isLatest: boolean, options: RecallOptions): MemoryHit[] {
  const { first, task, asked, added, plan, concluded, briefly, isAnswered, files, turn } = left;
  const work = workText(left, options);
  const lines = new Map<Frame | undefined, [reason: string, text: (frame: Frame) => string]>();
  const cutTo = (chars: number) => (frame: Frame) => opening(frame, chars);
  const taskChars = isLatest && work.length > 0 ? CHARS.task : CHARS.request;
  const isLeftOpen = !isAnswered && !turn.facts?.ending;
  lines.set(first, ['how a recent session began', cutTo(CHARS.first)]);
  lines.set(task, ['the task of a recent session', cutTo(taskChars)]);
  lines.set(asked, [
    isAnswered ? 'the last request of a recent session' : 'a request that was left open',
    (frame) => opening(frame, taskChars) + (isLeftOpen ? ' (No reply to this was saved.)' : ''),
  ]);
  lines.set(added, ['what the user added to that request', cutTo(CHARS.request)]);
  lines.set(plan, ['the plan of a recent session', cutTo(isLatest ? CHARS.plan : CHARS.earlierPlan)]);
  lines.set(concluded, ['where a recent session ended', gistOf]);
  lines.set(briefly, ['the answer to that request', ({ summary }) => summary]);

  const changed = files.length > 0 ? [`Files changed: ${fileList(files)}`] : [];
  const withFiles = work.length > 0 ? undefined : (concluded ?? briefly ?? plan);
  const isHandedOver = options.handedOver !== undefined && options.handedOver === turn.session;
  const heading = [
    isHandedOver && 'The user has handed this work over to you',
    branchLabel(left, options),
  ].flatMap((words) => (words ? `(${words}.)` : []));
  const said = [...lines]
    .flatMap(([frame, line]) => (frame ? { frame, line } : []))
    .sort((a, b) => newestFirst(b.frame, a.frame));
  const hits = said.map(({ frame, line: [reason, text] }, i) =>
    briefLine(
      'sessions',
      frame,
      reason,
      [...(i === 0 ? heading : []), text(frame), ...(frame === withFiles ? changed : [])].join(' '),
    ),
  );
  const rest = [...work, ...(withFiles ? [] : changed)].join(' ').replace(/ —$/, '');
  return rest && hits.length > 0 ? [...hits, workLine(left, rest, 'how that work stands')] : hits;
}

function inShort(left: LeftOff, options: RecallOptions): MemoryHit[] {
  const request = left.task ?? left.asked ?? left.concluded;
  const doubts = doubtsOf({ ...left, files: [] }, options.project).map((doubt) => `(${doubt})`);
  const text = request && [
    `${branchLabel(left, options)}:`,
    opening(request, CHARS.elsewhere),
    endingText(left, options.session),
    ...doubts,
  ];
  return text ? [workLine(left, text.filter(Boolean).join(' '), "another branch's work")] : [];
}

/** The latest sessions: one that was handed over, then this branch's, and among those first the ones that have stopped. */
export function latestWork(
  store: Store,
  origins: readonly number[],
  cleared: ForModel,
  options: RecallOptions,
  except?: string,
): LeftOff[] {
  const { checkout, handedOver, session: own } = options;
  const found: LeftOff[] = [];
  function look(session: string | undefined): void {
    const left =
      session !== undefined &&
      session !== except &&
      !found.some(({ sessions }) => sessions.includes(session)) &&
      leftOffIn(store, session, origins, cleared);
    if (left && (left.first ?? left.concluded ?? left.plan)) found.push(left);
  }
  look(handedOver);
  for (const session of latestSessions(store, origins, SESSIONS + 2))
    if (found.length < SESSIONS) look(session);
  if (checkout?.branch && found.every((left) => branchLabel(left, options)))
    look(sessionOnBranch(store, origins, checkout.branch, farAhead(), except));
  const rank = (left: LeftOff): number => {
    const { session, facts } = left.turn;
    if (session === handedOver) return 0;
    const place = !branchLabel(left, options) ? 1 : facts?.worktree === checkout?.worktree ? 3 : 5;
    return place + Number(facts?.ending === 'running' && session !== own);
  };
  return found.sort((a, b) => rank(a) - rank(b)).slice(0, SESSIONS);
}

/** The lines of each session. Another branch's work is short, unless it was the last thing done in this very folder. */
export function sessionLines(
  store: Store,
  origins: readonly number[],
  cleared: ForModel,
  options: RecallOptions,
): MemoryHit[][] {
  return latestWork(store, origins, cleared, options).map((left, i) => {
    const isHere =
      left.turn.session === options.handedOver ||
      !branchLabel(left, options) ||
      (i === 0 && left.turn.facts?.worktree === options.checkout?.worktree);
    return isHere ? linesOf(left, i === 0, options) : inShort(left, options);
  });
}

/** For a "continue" in a session that is already open: the work that another has left unfinished since this one last spoke. */
export function workToResume(
  store: Store,
  origins: readonly number[],
  cleared: ForModel,
  options: RecallOptions,
): MemoryHit[] {
  const { session, told = [] } = options;
  const [left] = latestWork(store, origins, cleared, options, session);
  const [spoke] =
    session === undefined
      ? []
      : listFrames(store, { project: options.project, session, kind: 'reply', limit: 1 });
  const isLeft =
    left?.turn.facts?.ending !== undefined &&
    left.turn.facts.ending !== 'running' &&
    !branchLabel(left, options);
  if (!isLeft || (spoke && spoke.created_at > endedAt(left))) return [];
  const lines = linesOf(left, true, options);
  return lines.at(-1)?.told?.some((mark) => told.includes(mark)) ? [] : lines;
}
