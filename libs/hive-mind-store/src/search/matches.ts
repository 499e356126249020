// What a prompt is given: the passages of the relevant frames, each with any later turn that takes it back.
import type { Checkout, Frame, MemoryHit, RecallOptions } from '@waggle/hive-mind-shim-core';
import { BLOCK_OVERHEAD, lowered } from '@waggle/hive-mind-shim-core/internal';
import type { Scope } from '../db/origins.js';
import { getFrame, replyTo } from '../db/read.js';
import type { Store } from '../db/store.js';
import { otherBranch } from '../home/checkout.js';
import { SETTINGS } from '../home/settings/specs.js';
import { notesOnFilesIn } from './files.js';
import { isFiller } from './filler.js';
import { pathToPass } from './fixes.js';
import { withoutFixedWording } from './fixed-wording.js';
import { overturnOf } from './overturned.js';
import { coreOf, type Draft, draftOf, markOf, passagesOf } from './passages.js';
import type { QueryTerm } from './postings.js';
import { type Relevant, relevantTo } from './relevant.js';
import { withoutBoilerplate } from './topic.js';
import { isProcessTerm } from './vocabulary.js';
import { PASSAGE, TELLING } from './weights.js';

export interface MatchOptions extends Scope, Omit<RecallOptions, 'project' | 'alsoFrom'> {
  /** A frame's content, as a model may have it. */
  textOf(frame: Frame): string;
}

type Line = Relevant & { draft: Draft };
type LineMaker = (hit: Relevant, weight: number, focus?: string) => Line;

const DEFAULT_LINES = 6;
const FILE_NOTES = 3;
const WORK_LINES = 2;
/** How many of the leading lines are checked for a reversal. */
const CHECKED_LINES = 3;
/** The claim on the room of a reversal's other sentences, and of the reply to it. */
const LATER_WEIGHT = 0.8;

function roomFor(maxChars = SETTINGS.maxInjectedChars.default): number {
  return Math.min(maxChars - BLOCK_OVERHEAD, Math.max(PASSAGE.leastChars, maxChars * PASSAGE.ofLimit));
}

/** The commands by which a frame matches, where its own words do not. */
function workOn(store: Store, frame: Frame, terms: readonly QueryTerm[]): string {
  const { content, facts: { commands = [] } = {} } = frame;
  const holds = (text: string, { typed }: QueryTerm): boolean => lowered(text).includes(lowered(typed));
  const unsaid =
    commands.length > 0
      ? terms.filter((term) => term.telling >= TELLING.familiar && !holds(content, term))
      : [];
  const matching = [...commands.entries()].filter(([, { line, error = '' }]) =>
    unsaid.some((term) => holds(`${line} ${error}`, term)),
  );
  return matching
    .slice(-WORK_LINES)
    .map(([index, { line, error }]) => {
      const outcome = error
        ? `, which ${pathToPass(store, frame, index) ? 'passed later, but first failed' : 'failed'}: ${error}`
        : '';
      return `\n${`Ran \`${line}\`${outcome}`.replaceAll('\n', ' ')}`;
    })
    .join('');
}

/** To a prompt about a review, a commit or a check, another branch's verdict would pass for this one's. */
function branchRemark({ facts }: Frame, checkout?: Checkout): string | undefined {
  const label = otherBranch(facts?.branch, checkout);
  return label && ` (${label}.)`;
}

/** A text that was pasted again and again would take every line. What two turns ran can differ, though their words do not. */
const isRepeat = (a: Frame, b: Frame): boolean =>
  a === b || (a.kind === b.kind && a.content === b.content && !a.facts?.commands && !b.facts?.commands);

/** A note that only repeats a turn which the model has. */
function isKnownNote(store: Store, { kind, parent, content }: Frame, exclude: readonly number[]): boolean {
  const source = kind === 'note' && parent ? getFrame(store, parent) : undefined;
  return source !== undefined && exclude.includes(source.id) && source.summary.includes(content);
}

/** Puts each later turn that takes a leading line back, and the reply to it, in front of that line. */
function withReversals(
  store: Store,
  found: readonly Line[],
  lineOf: LineMaker,
  options: MatchOptions,
): Line[] {
  const lines = [...found];
  const waiting = lines.filter(({ draft }) => draft.weight >= LATER_WEIGHT).slice(0, CHECKED_LINES);
  for (let line, checks = 0; checks < 2 * CHECKED_LINES && (line = waiting.shift()); checks++) {
    const { draft, score } = line;
    const said = draft.text.length <= PASSAGE.wholeChars ? draft.text : (coreOf(draft)?.text ?? '');
    const { frame, sentence } = overturnOf(store, line.frame, said, options) ?? {};
    if (!frame || !lines.includes(line)) continue;
    draft.remark = `${draft.remark ?? ''} (#${frame.id}, which is later, may overturn this.)`;
    if (lines.some((other) => other.frame.id === frame.id && other.draft.focus)) continue;
    const outcome = frame.kind === 'prompt' ? replyTo(store, frame) : undefined;
    const later = [
      lineOf({ frame, score, reason: `may overturn #${line.frame.id}` }, LATER_WEIGHT, sentence),
    ];
    if (outcome && !isFiller(outcome.content))
      later.push(lineOf({ frame: outcome, score, reason: `answers #${frame.id}` }, LATER_WEIGHT));
    const added = later.filter((one) => !options.exclude?.includes(one.frame.id));
    const others = lines.filter((one) => !added.some((other) => other.frame.id === one.frame.id));
    lines.splice(0, lines.length, ...others.toSpliced(others.indexOf(line), 0, ...added));
    // A reversal can be reversed in its turn.
    waiting.push(...added);
  }
  return lines;
}

export function matchesFor(store: Store, typed: string, options: MatchOptions): MemoryHit[] {
  const { exclude = [], told = [], limit = DEFAULT_LINES, textOf } = options;
  const key = options.project === 'all' ? undefined : options.project?.key;
  const prompt = withoutBoilerplate(typed, key);
  if (isFiller(prompt)) return [];
  const { relevant, terms } = relevantTo(store, prompt, { ...options, exclude });
  const top = Math.max(Number.MIN_VALUE, ...relevant.map(({ score }) => score));
  const onFiles = notesOnFilesIn(store, options, prompt)
    .filter(([, { id }]) => !exclude.includes(id) && !relevant.some(({ frame }) => frame.id === id))
    .slice(0, FILE_NOTES)
    .map(([path, frame]) => ({ frame, score: top, reason: `on ${path}` }));
  const isOnProcess = terms.some(({ term }) => isProcessTerm(term));
  const lineOf: LineMaker = (hit, weight, focus) => ({
    ...hit,
    draft: draftOf(
      {
        frame: hit.frame,
        text: withoutFixedWording(textOf(hit.frame)) + workOn(store, hit.frame, terms),
        weight,
        focus,
        remark:
          isOnProcess && hit.frame.project === key ? branchRemark(hit.frame, options.checkout) : undefined,
      },
      terms,
    ),
  });
  const found = [...onFiles, ...relevant]
    .filter(({ frame }, i, all) => all.findIndex((other) => isRepeat(other.frame, frame)) === i)
    .filter(({ frame }) => !isKnownNote(store, frame, exclude))
    .slice(0, limit)
    .map((hit) => lineOf(hit, hit.score / top))
    // Whoever has had the part that answers does not need the next best.
    .filter(({ draft }) => !options.conversation || !told.includes(markOf(coreOf(draft)?.text ?? '')));
  const lines = withReversals(store, found, lineOf, options).slice(0, limit);
  const excerpts = passagesOf(
    lines.map(({ draft }) => draft),
    roomFor(options.maxChars),
    told,
  );
  return lines.flatMap(({ frame, score, reason }, i): MemoryHit[] => {
    const { text, cut, told: marks } = excerpts[i] ?? {};
    return text ? [{ section: 'matches', frame, text, score, reason, ...(cut && { cut, told: marks }) }] : [];
  });
}
