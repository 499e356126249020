// Where a query's terms stand in a frame. The index says only that they do.
import { termsOfWord } from '@waggle/hive-mind-shim-core/internal';
import type { QueryTerm } from './postings.js';
import { RANK } from './weights.js';

export interface Occurrence {
  at: number;
  term: QueryTerm;
}

export interface Reading {
  /** In the order of the text. */
  occurrences: Occurrence[];
  counts: Map<QueryTerm, number>;
  /** The terms of the stretch of text that holds the weightiest of them, as bits. */
  together: number;
  /** The terms that stand side by side here as they do in the query. */
  inPhrase: number;
  /** The terms that stand more than once. */
  repeated: number;
}

const MAX_OCCURRENCES = 12;
const PHRASE_GAP = 4;
const WORD_OR_PART = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/y;

/** In lower case and without accents, at the same offsets. */
const folded = (text: string): string =>
  text
    .replace(/[\xc0-\u024f\u0401\u0419\u0439\u0451]/g, (letter) => letter.normalize('NFD').charAt(0))
    .toLowerCase();

function isWordAt(text: string, at: number, term: string): boolean {
  if (
    /^(?:[a-z][a-z]|[A-Z][A-Z](?![a-z])|[A-Z][a-z]|\d\d)/.test(text.slice(Math.max(0, at - 1), at + 2)) &&
    at > 0
  )
    return false;
  WORD_OR_PART.lastIndex = at;
  const word = WORD_OR_PART.exec(text)?.[0];
  return word === undefined || termsOfWord(word)[0] === term || text.charCodeAt(at + word.length) >= 0xc0;
}

function offsetsOf({ typed, spellings, partOf, pairs }: QueryTerm, text: string, lower: string): number[] {
  const isLiteral =
    pairs !== undefined ||
    (partOf === undefined && /_|.[A-Z\d]/.test(typed) && !/^[A-Z]+$|^\d+$/.test(typed));
  const offsets: number[] = [];
  for (const spelling of isLiteral ? [typed.toLowerCase()] : spellings) {
    // A stem is the beginning of its words, but for its last letter.
    const mayChange = !isLiteral && spelling.length >= 4 && 'iey'.includes(spelling.slice(-1));
    const start = mayChange ? spelling.slice(0, -1) : spelling;
    for (let at = -1; offsets.length < MAX_OCCURRENCES && (at = lower.indexOf(start, at + 1)) >= 0;)
      if (isLiteral || isWordAt(text, at, spelling)) offsets.push(at);
  }
  return offsets;
}

function weightiestWindow(occurrences: readonly Occurrence[]): number {
  let [best, bestWeight] = [0, 0];
  occurrences.forEach(({ at }, first) => {
    let [mask, weight] = [0, 0];
    for (let i = first, next; (next = occurrences[i]) && next.at - at < RANK.windowChars; i++) {
      if (!(mask & next.term.bit)) weight += next.term.weight;
      mask |= next.term.bit;
    }
    if (weight > bestWeight) [best, bestWeight] = [mask, weight];
  });
  return best;
}

/** Finds these terms in a text. An irregular form, such as "chose" for "choose", is not found. */
export function read(text: string, terms: readonly QueryTerm[]): Reading {
  const lower = folded(text);
  const counts = new Map<QueryTerm, number>();
  const occurrences = terms
    .flatMap((term) => {
      const offsets = offsetsOf(term, text, lower);
      counts.set(term, offsets.length);
      return offsets.map((at) => ({ at, term }));
    })
    .sort((a, b) => a.at - b.at);
  let inPhrase = 0;
  occurrences.forEach(({ at, term }, i) => {
    const next = occurrences[i + 1];
    if (
      next?.term.bit === term.bit << 1 &&
      next.at > at &&
      !next.term.partOf &&
      next.at - at <= term.typed.length + PHRASE_GAP
    )
      inPhrase |= term.bit | next.term.bit;
  });
  const repeated = terms.reduce((bits, term) => ((counts.get(term) ?? 0) > 1 ? bits | term.bit : bits), 0);
  return { occurrences, counts, repeated, together: weightiestWindow(occurrences), inPhrase };
}
