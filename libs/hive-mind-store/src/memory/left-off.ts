// Where a session left off: what was asked, planned, done and concluded, and how it stopped.
import type { Command, Frame, Step } from '@waggle/hive-mind-shim-core';
import { isReading, queryTerms } from '@waggle/hive-mind-shim-core/internal';
import { getFrame } from '../db/read.js';
import { type Glimpse, glimpseSession } from '../db/sessions.js';
import type { Store } from '../db/store.js';
import { sessionBefore, sessionOnBranch } from '../db/work.js';
import { isFiller, isResumption } from '../search/filler.js';
import { pathToPass } from '../search/fixes.js';
import { intentOf } from '../search/intent.js';
import { specificity } from '../search/vocabulary.js';
import { TELLING } from '../search/weights.js';
import type { ForModel } from './for-model.js';

export interface LeftOff {
  /** This session, after any whose work it took up with a "continue". */
  sessions: string[];
  /** Its last prompt or reply. */
  last: Frame;
  /** The frame with the latest turn's work, and so with its ending. */
  turn: Frame;
  first?: Frame;
  /** The latest request that means something alone, the latest of any kind, and what the user added to that. */
  task?: Frame;
  asked?: Frame;
  added?: Frame;
  isAnswered: boolean;
  plan?: Frame;
  /** The latest reply that says something, and a "Done." without which the request would seem to be open. */
  concluded?: Frame;
  briefly?: Frame;
  steps: Step[];
  /** The last command that failed and has not passed since. */
  failing?: Command;
  files: string[];
}

/** How many frames are looked at, at a session's end and at its start. */
const LOOK_BACK = 60;
const LOOK_AHEAD = 12;
const MAX_CHAIN = 3;
const LONGEST_FOLLOW_UP = 60;

const isRequest = (one: Glimpse): boolean => one.kind === 'prompt' && !one.isAside && !isFiller(one.start);

const isGoAhead = ({ start }: Glimpse): boolean =>
  start.length <= LONGEST_FOLLOW_UP &&
  (isFiller(start) || (isResumption(start) && !/\b(?:with|on) (?!it|th[ia])\w/.test(start)));

/** "Yes, go with the second one": short, and with hardly a word of its own. */
const isFollowUp = ({ start }: Glimpse): boolean =>
  start.length <= LONGEST_FOLLOW_UP &&
  queryTerms(start).filter((term) => specificity(term) > TELLING.generic).length <= 1 &&
  (intentOf(start).leansOnConversation || /^(?:re)?try again/i.test(start));

const isTask = (one: Glimpse): boolean => isRequest(one) && !isGoAhead(one) && !isFollowUp(one);

/** A session's latest frames, and then those of each session whose work it took up. */
function chainOf(
  store: Store,
  session: string,
  origins: readonly number[],
): { sessions: string[]; latest: Glimpse[]; opening: Glimpse[] } {
  const [sessions, latest]: [string[], Glimpse[]] = [[], []];
  let opening: Glimpse[] = [];
  for (
    let next: string | undefined = session;
    next !== undefined && sessions.length < MAX_CHAIN && !sessions.includes(next);
  ) {
    const own = glimpseSession(store, next, origins, 'last', LOOK_BACK);
    opening =
      own.length < LOOK_BACK ? own.toReversed() : glimpseSession(store, next, origins, 'first', LOOK_AHEAD);
    sessions.unshift(next);
    latest.push(...own);
    const [start] = opening;
    const opener =
      start?.kind === 'prompt' && own.length < LOOK_BACK && isGoAhead(start) && isResumption(start.start)
        ? getFrame(store, start.id)
        : undefined;
    const { facts, created_at = '' } = opener ?? {};
    next =
      opener &&
      (facts?.branch
        ? sessionOnBranch(store, origins, facts.branch, created_at, next)
        : sessionBefore(store, origins, created_at, next));
  }
  return { sessions, latest, opening };
}

function failingIn(store: Store, frame: Frame | undefined): Command | undefined {
  const commands = frame?.facts?.commands ?? [];
  return (
    frame &&
    commands.findLast(
      ({ failed, line }, index) => failed && !isReading(line) && !pathToPass(store, frame, index),
    )
  );
}

/** Undefined for a session with nothing left to show. All its frames but `last` and `turn` have been through `cleared`. */
export function leftOffIn(
  store: Store,
  session: string,
  origins: readonly number[],
  cleared: ForModel,
): LeftOff | undefined {
  const { sessions, latest, opening } = chainOf(store, session, origins);
  const stored = new Map<number, Frame | undefined>();
  const frameOf = (one: Glimpse | undefined): Frame | undefined => {
    if (one && !stored.has(one.id)) stored.set(one.id, getFrame(store, one.id));
    return one && stored.get(one.id);
  };
  const shown = (one: Glimpse | undefined): Frame | undefined => {
    const frame = frameOf(one);
    return frame && cleared(frame).content ? cleared(frame) : undefined;
  };
  const [last, turn] = [
    frameOf(latest[0]),
    frameOf(latest.find(({ isAside, part }) => !isAside && !part) ?? latest[0]),
  ];
  if (!last || !turn) return undefined;

  const asked = latest.find((one) => isRequest(one) && !isGoAhead(one)) ?? latest.find(isRequest);
  const task = latest.find(isTask);
  const plan = latest.find(({ part }) => part === 'plan');
  const concluded = latest.find((one) => one.kind === 'reply' && !one.part && !isFiller(one.start));
  const since = asked ? latest.slice(0, latest.indexOf(asked)) : [];
  const answers = since.filter(({ kind }) => kind === 'reply');
  const onTask = task ? latest.slice(0, latest.indexOf(task) + 1) : latest;
  const { steps = [] } = frameOf(latest.find(({ listed }) => listed))?.facts ?? {};
  const isListCurrent = onTask.some(({ listed }) => listed) || steps.some(({ state }) => state !== 'done');
  return {
    sessions,
    last,
    turn,
    first: shown(opening.find(isTask) ?? opening.find(isRequest)),
    task: shown(task),
    asked: shown(asked),
    added: shown(since.find((one) => one.isAside && !isFiller(one.start))),
    isAnswered: answers.length > 0,
    plan: shown(plan),
    concluded: shown(concluded),
    briefly: answers.some((one) => one === concluded || one === plan) ? undefined : shown(answers.at(-1)),
    steps: isListCurrent ? steps : [],
    failing: latest
      .filter(({ ran }) => ran)
      .slice(0, MAX_CHAIN)
      .reduce<Command | undefined>((found, one) => found ?? failingIn(store, frameOf(one)), undefined),
    files: [...new Set(latest.flatMap(({ files }) => files))],
  };
}
