// Shares out a block's room among the parts of its frames that bear most on the prompt.
import type { Frame } from '@waggle/hive-mind-shim-core';
import {
  badNewsIn,
  isPraise,
  type Piece,
  piecesOf,
  plainText,
  stableHash,
  statusTestFor,
} from '@waggle/hive-mind-shim-core/internal';
import type { QueryTerm } from './postings.js';
import { type Occurrence, read } from './reading.js';
import { PASSAGE } from './weights.js';

export interface Source {
  frame: Frame;
  /** Its content, as a model may have it. */
  text: string;
  /** Its claim on the room, from 0 to 1. */
  weight: number;
  /** Words of it that are shown whatever the prompt says. */
  focus?: string;
  /** Follows whatever of it is shown. */
  remark?: string;
}

export interface Draft extends Source {
  pieces: Piece[];
  /** The odds that each piece holds what is wanted, apart from its frame's claim. */
  values: number[];
}

export interface Excerpt {
  text: string;
  cut: boolean;
  told: string[];
}

/** What a line spends on its date, id, speaker and mark of a cut, and on its count of problems. */
const LABEL_CHARS = 42;
const COUNT_CHARS = 32;
/** A block has a limit in bytes too, which wide characters reach first. */
const MAX_BYTES = 8000;
const MAX_BAD_NEWS = 3;
/** A shorter piece, such as "Usage:", can mean something else each time that it stands. */
const SHORTEST_REPEAT = 20;
/** After so many times its reach, a term's gain is too small to count. */
const FADED = 6;
const NAMES_CODE = /`[^`]|\w[_/]\w|[a-z][A-Z]|\w\.[a-z]{2}|--\w/;

const mostOf = (values: readonly number[]): number =>
  values.reduce((a, b) => Math.max(a, b), Number.MIN_VALUE);

/** For each piece, the weight of the terms that it holds, and what it gains from those in and around it. */
function nearnessOf(
  pieces: readonly Piece[],
  occurrences: readonly Occurrence[],
): Map<Piece, { held: number; gain: number }> {
  const found = pieces.map((piece) => ({ piece, held: 0, gain: 0 }));
  const offsets = new Map<QueryTerm, number[]>();
  for (const { term, at } of occurrences) offsets.set(term, [...(offsets.get(term) ?? []), at]);
  const { own, close, far } = PASSAGE;
  const reach = { behind: FADED * far.after, ahead: FADED * close.before };
  offsets.forEach((places, { weight }) => {
    let [next, before, after] = [0, -Infinity, places[0] ?? Infinity];
    found.forEach((one) => {
      const { start, end } = one.piece;
      for (; after < start; after = places[++next] ?? Infinity) before = after;
      const behind = start - before;
      const ahead = after < end ? 0 : after + 1 - end;
      if (behind > reach.behind && ahead > reach.ahead) return;
      if (ahead === 0) one.held += weight;
      one.gain +=
        weight *
        ((ahead === 0 ? own : 0) +
          close.gain * Math.exp(-Math.min(behind / close.after, ahead / close.before)) +
          far.gain * Math.exp(-Math.min(behind / far.after, ahead / far.before)));
    });
  });
  return new Map(found.map((one) => [one.piece, one]));
}

/** Weighs a source's pieces by how near they are to the terms. What answers most often stands after the words that name its topic. */
export function draftOf(source: Source, terms: readonly QueryTerm[]): Draft {
  const { text, focus } = source;
  const [pieces, isStatus] = [piecesOf(text), statusTestFor(text)];
  const nearness = nearnessOf(pieces, read(text, terms).occurrences);
  const whole = terms.reduce((sum, { weight }) => sum + weight, Number.MIN_VALUE);
  const values = pieces.map((piece) => {
    const { text: words, start, lead } = piece;
    if (focus && (words.includes(focus) || focus.includes(words))) return Infinity;
    const inHeading = (lead && nearness.get(lead)?.held) ?? 0;
    return Math.exp(
      ((nearness.get(piece)?.gain ?? 0) + PASSAGE.heading * inHeading) / whole +
        PASSAGE.opening * Math.exp(-start / PASSAGE.openingChars) +
        (NAMES_CODE.test(words) ? PASSAGE.code : 0) +
        (isStatus(words) ? PASSAGE.praise : 0),
    );
  });
  return { ...source, pieces, values };
}

/** The piece that bears most on the prompt. */
export const coreOf = ({ pieces, values }: Draft): Piece | undefined =>
  pieces[values.indexOf(mostOf(values))];

/** The same for the same words, whatever their list marks and emphasis. */
export const markOf = (text: string): string =>
  stableHash(text.toLowerCase().replace(/^[^a-z\u0080-\uffff]+|[\s*`.:]+/g, '')).slice(-10);

const marks = new WeakMap<Piece, string>();

function pieceMark(piece: Piece): string {
  let mark = marks.get(piece);
  if (mark === undefined) marks.set(piece, (mark = markOf(piece.text)));
  return mark;
}

/** The excerpt that had these marks, from a text as it is now. */
export function excerptTold(text: string, told: readonly string[]): string {
  const pieces = piecesOf(text);
  return excerptOf({ pieces }, new Set(pieces.filter((piece) => told.includes(pieceMark(piece)))), []).text;
}

function excerptOf(
  { pieces, remark = '' }: Pick<Draft, 'pieces' | 'remark'>,
  shown: ReadonlySet<Piece>,
  badNews: readonly Piece[],
): Excerpt {
  const untold = badNews.filter((piece) => !shown.has(piece)).length;
  let text = '';
  pieces.forEach((piece, i) => {
    const before = pieces[i - 1];
    if (shown.has(piece))
      text += (before && !shown.has(before) ? ' … ' : before?.isCode ? ' ⏎ ' : ' ') + plainText(piece);
  });
  const more = untold > 0 ? ` (It reports ${untold} more ${untold === 1 ? 'problem' : 'problems'}.)` : '';
  return {
    text: text && text.trim() + more + remark,
    cut: shown.size < pieces.length,
    told: Array.from(shown, pieceMark),
  };
}

/**
 * An excerpt of each draft, in `maxChars` in all. Nothing is said twice, or again after `told`, and an excerpt that would
 * add nothing is empty. No part of a reply is shown without its bad news.
 */
export function passagesOf(drafts: readonly Draft[], maxChars: number, told: readonly string[]): Excerpt[] {
  const said = new Set(told);
  const isSaid = (piece: Piece): boolean =>
    piece.text.length >= SHORTEST_REPEAT && said.has(pieceMark(piece));
  const lines = drafts.map((draft) => ({
    draft,
    shown: new Set<Piece>(),
    badNews: undefined as Piece[] | undefined,
  }));
  const offers = lines.flatMap((line, place) => {
    const { pieces, values, weight, frame } = line.draft;
    const claim =
      (weight ** PASSAGE.score / (1 + place) ** PASSAGE.place) *
      (frame.kind === 'prompt' ? PASSAGE.prompt : 1);
    // A heading comes with what stands under it, and says nothing alone.
    const leads = new Set(pieces.map(({ lead }) => lead));
    return pieces.flatMap((piece, i) =>
      leads.has(piece) ? [] : { line, piece, value: (values[i] ?? 0) * claim },
    );
  });

  const costOf = (text: string): number =>
    Math.max(text.length, (Buffer.byteLength(text) * maxChars) / MAX_BYTES) + ' … '.length;
  const least = PASSAGE.least * mostOf(offers.map(({ value }) => value).filter(Number.isFinite));
  let room = maxChars;
  for (const { line, piece, value } of offers.sort((a, b) => b.value - a.value)) {
    const { shown, draft } = line;
    const { frame, text, pieces } = draft;
    const isWhole = text.length <= PASSAGE.wholeChars || (frame.kind === 'note' && text.length < room);
    const isTooLong = room < Math.max(SHORTEST_REPEAT, piece.text.length);
    if (isTooLong || (value < least && !isWhole) || shown.has(piece) || isSaid(piece)) continue;
    const reports = frame.kind === 'reply' && frame.facts?.part !== 'plan' && !isWhole;
    const badNews = (line.badNews ??= reports ? badNewsIn(text, pieces) : []);
    if (badNews.length > MAX_BAD_NEWS && !badNews.includes(piece) && isPraise(piece.text)) continue;
    const wanted = isWhole
      ? pieces
      : [piece, ...badNews.slice(0, MAX_BAD_NEWS)].flatMap((one) => (one.lead ? [one.lead, one] : one));
    const added = [...new Set(wanted)].filter((one) => !shown.has(one));
    const label =
      LABEL_CHARS +
      [frame.tool, frame.author, draft.remark].join('').length +
      (badNews.length > MAX_BAD_NEWS ? COUNT_CHARS : 0);
    const cost = added.reduce((sum, one) => sum + costOf(plainText(one)), shown.size === 0 ? label : 0);
    if (cost > room) continue;
    room -= cost;
    for (const one of added) {
      shown.add(one);
      said.add(pieceMark(one));
    }
  }
  return lines.map(({ draft, shown, badNews = [] }) => excerptOf(draft, shown, badNews));
}
