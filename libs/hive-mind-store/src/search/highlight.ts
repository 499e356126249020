// Shows a person why a search found a frame.
import type { Frame } from '@waggle/hive-mind-shim-core';
import { isUnspaced, linesOfWork, queryTerms, termsOfWord } from '@waggle/hive-mind-shim-core/internal';
import { stemsOfCompletions } from './completions.js';
import { type QueryWord, queryWords } from './query.js';
import { synonymsOf } from './synonyms.js';

export interface Highlight {
  /** The frame's own spellings of the query's words. */
  words: string[];
  /** The stretch of it that holds most of them, with an ellipsis at each end that was cut. */
  passage: string;
  /** How many of their occurrences stand before the one that the passage is about. */
  before: number;
}

interface Found {
  at: number;
  spelling: string;
  word: QueryWord;
}

const PASSAGE_CHARS = 360;
const LEAD_CHARS = 80;

/** The offset of the window with the most telling of the different words. */
function bestStart(found: readonly Found[]): number {
  let best = { at: 0, weight: 0 };
  found.forEach(({ at }, first) => {
    const near = new Set<QueryWord>();
    for (let i = first, next; (next = found[i]) && next.at - at < PASSAGE_CHARS - 2 * LEAD_CHARS; i++)
      near.add(next.word);
    const weight = [...near].reduce((sum, { telling }) => sum + 1 + telling, 0);
    if (weight > best.weight) best = { at, weight };
  });
  return best.at;
}

function passageAt(text: string, at: number): string {
  if (text.length <= PASSAGE_CHARS + LEAD_CHARS) return text;
  const [lead, rest] = [text.slice(Math.max(0, at - LEAD_CHARS), at), text.slice(at, at + PASSAGE_CHARS)];
  const before = at > LEAD_CHARS ? `… ${lead.replace(/^\S*\s+/, '')}` : lead;
  return before + (at + rest.length < text.length ? `${rest.replace(/\s\S{0,30}$/, '')} …` : rest);
}

/** Gives the function that finds a query's words in a frame, as the index would. Its last word may be unfinished. */
export function highlighter(query: string): (frame: Frame) => Highlight {
  const words = queryWords(query);
  const wanted = words.map((word) => ({
    word,
    terms: [...synonymsOf(word.term), ...(word === words.at(-1) ? stemsOfCompletions(word.typed) : [])],
  }));
  const known = new Map<string, QueryWord | undefined>();
  function wordFor(spelling: string): QueryWord | undefined {
    if (!known.has(spelling)) {
      const own = /\W/.test(spelling) ? queryTerms(spelling) : termsOfWord(spelling);
      const holds = ({ word, terms }: (typeof wanted)[number]): boolean =>
        own.some((term) => terms.includes(term) || (word === words.at(-1) && term.startsWith(word.term)));
      known.set(spelling, wanted.find(holds)?.word);
    }
    return known.get(spelling);
  }
  // Stop words and scripts without spaces are found as they were typed.
  const literals = (
    words.length > 0 ? words : [{ term: '', typed: query.trim(), telling: 0, isName: false }]
  ).filter(({ term, typed }) => typed && (!term || isUnspaced(typed)));

  return ({ content, files = [], facts }) => {
    const text = [content, ...files, ...linesOfWork(facts)].join('\n');
    const found: Found[] = [];
    for (const { 0: spelling, index: at } of text.matchAll(
      /[\w\xc0-\xd6\xd8-\xf6\xf8-\u0dff\u1e00-\u1fff]+/g,
    )) {
      const word = wordFor(spelling);
      if (word) found.push({ at, spelling, word });
    }
    for (const word of literals) {
      const at = text.toLowerCase().indexOf(word.typed.toLowerCase());
      if (at >= 0) found.push({ at, spelling: text.slice(at, at + word.typed.length), word });
    }
    const at = bestStart(found.sort((a, b) => a.at - b.at));
    return {
      words: [...new Set(found.map(({ spelling }) => spelling))],
      passage: passageAt(at < content.length ? content : text, at),
      before: found.filter((one) => one.at < at).length,
    };
  };
}
