// An open loop is closed by the later turn that finishes it.
import type { Frame, NewFrame } from '@waggle/hive-mind-shim-core';
import {
  badNewsIn,
  type Cued,
  DAY_MS,
  hasForm,
  isPraise,
  piecesOf,
  queryTerms,
  wordsOf,
} from '@waggle/hive-mind-shim-core/internal';
import { openLoopsIn } from '../db/notes.js';
import { getFrame } from '../db/read.js';
import type { Store } from '../db/store.js';
import { updateFrame } from '../db/write.js';
import { specificity } from '../search/vocabulary.js';
import { TELLING } from '../search/weights.js';

const MAX_LOOPS = 20;
const OPEN_DAYS = 30;
/** The share of a loop's telling words that a sentence must hold to be about it. */
const ABOUT = 0.65;

const NOT_YET: Cued[] = [
  [" not |n't | will |'ll | need| should | next | still | could | would | later | todo | remain| plan "],
];
const FINISHED: Cued[] = [['ed | now | done | wrote | written | built | made | in place ']];

function isAbout(loop: Frame, text: string): boolean {
  const topic = queryTerms(loop.content).filter(
    (term) => specificity(term) > TELLING.generic && term !== 'todo',
  );
  const held = new Set(queryTerms(text));
  return topic.length > 0 && topic.filter((term) => held.has(term)).length >= ABOUT * topic.length;
}

function finishes(store: Store, { content, facts, parent }: NewFrame, loop: Frame): boolean {
  const trouble = badNewsIn(content).map(({ text }) => text);
  if (trouble.some((text) => isAbout(loop, text))) return false;
  const isDone = (text: string): boolean =>
    hasForm(wordsOf(text), FINISHED) && !hasForm(wordsOf(text), NOT_YET) && !text.endsWith('?');
  const said = [
    ...piecesOf(content)
      .map(({ text }) => text)
      .filter(isDone),
    ...(facts?.steps ?? []).flatMap(({ step, state }) => (state === 'done' ? step : [])),
  ];
  const request =
    trouble.length === 0 && isPraise(content) && parent ? getFrame(store, parent)?.content : undefined;
  return [...said, ...(request && !request.endsWith('?') ? [request] : [])].some((text) =>
    isAbout(loop, text),
  );
}

export function closeLoops(store: Store, reply: NewFrame): void {
  if (reply.kind !== 'reply' || reply.facts?.part || reply.status !== 'accepted') return;
  const since = new Date(Date.parse(reply.created_at) - OPEN_DAYS * DAY_MS).toISOString();
  for (const loop of openLoopsIn(store, reply.project?.key ?? '', since, MAX_LOOPS)) {
    const isEarlier = loop.created_at < reply.created_at && loop.parent !== reply.uid;
    if (isEarlier && !loop.reviewed_at && finishes(store, reply, loop))
      updateFrame(store, loop.id, { status: 'archived', ended_by: reply.uid });
  }
}
