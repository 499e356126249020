// A frame's text as the pieces that an excerpt is made of: sentences, list items, table rows and lines of code.
import { truncate } from './clip.js';
import { fenceAfter, splitSentences } from './sentences.js';

export interface Piece {
  text: string;
  /** Its offsets in the whole. */
  start: number;
  end: number;
  isCode: boolean;
  /** The heading, opening line or table head without which it could be misread. */
  lead?: Piece;
}

const LONG_LINE = 160;
const LONGEST = 320;
const LONGEST_LEAD = 100;

/** Rules, the line under a table's head, and list numbers or brackets that stand alone. */
const EMPTY = /^(?:[-=*_|:\s─━│┌┐└┘├┤┬┴┼]*|\W*\d{1,3}[.)]\W*)$/;

function* partsOf(line: string, isProse: boolean): Generator<string> {
  for (let rest of isProse && line.length > LONG_LINE ? splitSentences(line) : [line]) {
    while (rest.length > LONGEST) {
      const head = truncate(rest, LONGEST - 80).slice(0, -1) || rest.slice(0, LONGEST);
      yield head;
      rest = rest.slice(head.length).trimStart();
    }
    yield rest;
  }
}

export function piecesOf(text: string): Piece[] {
  const pieces: Piece[] = [];
  let [offset, fence, inTable] = [0, '', false];
  let [heading, opening]: (Piece | undefined)[] = [];
  for (const raw of text.split('\n')) {
    const [line, lineStart] = [raw.trim(), offset];
    offset += raw.length + 1;
    const [before, isCode] = [fence, fence !== ''];
    fence = fenceAfter(fence, line);
    if (fence === before && !EMPTY.test(line)) {
      const isRow = !isCode && line.startsWith('|');
      const isHeading = !isCode && /^(?:#{1,6} |\*\*[^*]+\*\*:?$)/.test(line);
      if (!isCode && !isRow && !/^(?:[-*+•]|\d+[.)]) /.test(line) && line.length === raw.trimEnd().length)
        opening = undefined;
      if (isHeading) heading = opening = undefined;
      let from = lineStart;
      for (const part of partsOf(line, !isCode && !isRow)) {
        const start = text.indexOf(part, from);
        pieces.push({
          text: part,
          start,
          end: (from = start + part.length),
          isCode,
          lead: opening ?? heading,
        });
      }
      const last = pieces.at(-1);
      if (last && last.text.length <= LONGEST_LEAD && !isCode) {
        if (isHeading) heading = last;
        else if ((isRow && !inTable) || (/[:：]\**$/.test(line) && !/^[-*+\d]/.test(line))) opening = last;
      }
      inTable = isRow;
    }
  }
  return pieces;
}

/** A piece as a model is given it, without Markdown's emphasis. */
export function plainText({ text, isCode }: Piece): string {
  const plain = isCode
    ? text
    : text.replace(/^#{1,6} +(.*?):?$/, '$1:').replace(/\*\*([^*\s/][^*]*)\*\*/g, '$1');
  return plain.replace(/\s\s+|\t/g, ' ');
}
