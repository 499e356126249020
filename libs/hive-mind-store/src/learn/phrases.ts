// Sentences as plain words, and lists of phrases to look up in them. Compiling patterns would cost a hook more.
import { anyOf } from '@waggle/hive-mind-shim-core/internal';

/** Phrases with `|` between them. */
export type Phrases = string;

/** Lower-case words with a space on each side of each. A comma stands for any break between clauses. */
export type Words = string;

const SPELT_OUT = new Map(
  Object.entries({
    "we're": 'we are',
    "we'll": 'we will',
    "i'll": 'i will',
    "it's": 'it is',
    weve: 'we have',
    im: 'i am',
    ive: 'i have',
    "i'd": 'i would',
    youre: 'you are',
    youve: 'you have',
    thats: 'that is',
    theyre: 'they are',
    theres: 'there is',
    isnt: 'is not',
    arent: 'are not',
    shouldnt: 'should not',
    mustnt: 'must not',
    cannot: 'cant',
    whats: 'what is',
    alwasy: 'always',
    allways: 'always',
    alway: 'always',
    nver: 'never',
    wanna: 'want to',
    gotta: 'have to',
    pls: 'please',
    plz: 'please',
    u: 'you',
    ur: 'your',
    fwd: 'forward',
    forwards: 'forward',
    onwards: 'onward',
    everytime: 'every time',
    anytime: 'any time',
    tho: 'though',
    repository: 'repo',
    monorepo: 'repo',
    favour: 'favor',
    standardise: 'standardize',
    standardised: 'standardized',
  }),
);

function spell(token: string): string {
  return SPELT_OUT.get(token) ?? (token.includes("'") ? spell(token.replaceAll("'", '')) : token);
}

/** A word, and a comma in place of the punctuation that ends it. */
function withBreak(token: string): string {
  let end = token.length;
  while (end > 0 && ',;:.!?'.includes(token.charAt(end - 1))) end--;
  if (token === '-' || token === '--') return ',';
  return end === token.length ? spell(token) : `${spell(token.slice(0, end))} ,`;
}

/** Quoted words and code count for nothing but their place, and an identifier such as `always_retry` stays whole. */
export const toWords = remembering((sentence): Words => {
  let text = sentence.toLowerCase().replaceAll('’', "'").replaceAll('*', '').replaceAll('()', '');
  if (['`', '"', '“'].some((mark) => text.includes(mark)))
    text = text.replace(/`[^`]*`|"[^"]*"|“[^”]*”/g, 'x');
  for (const mark of '()—–') if (text.includes(mark)) text = text.replaceAll(mark, ' , ');
  const tokens = text.split(' ').map(withBreak).join(' ').split(' ').filter(Boolean);
  while (tokens.at(-1) === ',') tokens.pop();
  if (tokens[0]?.startsWith('noo') && tokens[0].endsWith('o')) tokens[0] = 'no';
  // "No dont" is an answer and then an order, whereas "no semicolons" is a ban.
  if (tokens[0] === 'no' && isOneOf(tokens[1], 'no|dont|do|never|always|we|i|you|use'))
    tokens.splice(1, 0, ',');
  if (tokens[0] === 'id') tokens[0] = 'i would';
  return ` ${tokens.join(' ')} `
    .replaceAll(' do not ', ' dont ')
    .replaceAll(' code base ', ' codebase ')
    .replaceAll(' any more ', ' anymore ');
});

/** The length of the longest phrase that the words have from `at` on, or 0. Only phrases with that first word are read. */
function scanAt(words: Words, at: number, phrases: Phrases): number {
  const word = words.slice(at, words.indexOf(' ', at));
  let longest = 0;
  for (let start = word ? phrases.indexOf(word) : -1; start >= 0; start = phrases.indexOf(word, start + 1)) {
    if (start > 0 && phrases[start - 1] !== '|') continue;
    const end = phrases.indexOf('|', start);
    const length = (end < 0 ? phrases.length : end) - start;
    if (
      length > longest &&
      words[at + length] === ' ' &&
      words.startsWith(phrases.slice(start, start + length), at)
    )
      longest = length;
  }
  return longest;
}

interface Compiled {
  anywhere: RegExp;
  here: RegExp;
  all: Set<string>;
}

/** A hook is done long before this many lookups. An import goes on, and repays the compiling. */
const LOOKUPS_BEFORE_COMPILING = 20_000;
const compiledLists = new Map<Phrases, Compiled>();
let lookups = 0;

function compiled(phrases: Phrases): Compiled | undefined {
  if (lookups++ < LOOKUPS_BEFORE_COMPILING) return undefined;
  let list = compiledLists.get(phrases);
  if (!list) {
    const all = phrases.split('|');
    const any = `(?:${anyOf(all)})(?= )`;
    list = { anywhere: new RegExp(` ${any}`), here: new RegExp(any, 'y'), all: new Set(all) };
    compiledLists.set(phrases, list);
  }
  return list;
}

function lengthAt(words: Words, at: number, phrases: Phrases): number {
  const here = compiled(phrases)?.here;
  if (!here) return scanAt(words, at, phrases);
  here.lastIndex = at;
  return here.test(words) ? here.lastIndex - at : 0;
}

const nextWord = (words: Words, at: number): number => words.indexOf(' ', at) + 1 || words.length;

export function holds(words: Words, phrases: Phrases): boolean {
  const list = compiled(phrases);
  if (list) return list.anywhere.test(words);
  for (let at = 1; at < words.length; at = nextWord(words, at))
    if (scanAt(words, at, phrases) > 0) return true;
  return false;
}

export const isOneOf = (word: string | undefined, phrases: Phrases): boolean =>
  word !== undefined &&
  (compiled(phrases)?.all.has(word) ?? (phrases.includes(word) && scanAt(`${word} `, 0, phrases) > 0));

export const tokensOf = remembering((words): readonly string[] => words.split(' ').filter(Boolean));

/** As `holds` for single words, in the singular or the plural. */
export const holdsWord = (words: Words, list: Phrases): boolean =>
  holds(words, list) || holds(words.replaceAll('s ', ' '), list);

/** What follows the longest of these phrases that the words open with. */
export function after(words: Words, phrases: Phrases): Words | undefined {
  const length = lengthAt(words, 1, phrases);
  return length > 0 ? words.slice(length + 1) : undefined;
}

export const opensWith = (words: Words, phrases: Phrases): boolean => lengthAt(words, 1, phrases) > 0;

export function endsWith(words: Words, phrases: Phrases): boolean {
  if (!phrases.includes(words.slice(words.lastIndexOf(' ', words.length - 2) + 1, -1))) return false;
  if (!holds(words, phrases)) return false;
  return phrases.split('|').some((phrase) => words.endsWith(` ${phrase} `));
}

/** The words without any run of these phrases at their start. */
export function past(words: Words, phrases: Phrases): Words {
  const rest = after(words, phrases);
  return rest === undefined ? words : past(rest, phrases);
}

export function without(words: Words, phrases: Phrases): Words {
  if (compiled(phrases)?.anywhere.test(words) === false) return words;
  let rest = words;
  for (let at = 1; at < rest.length;) {
    const length = lengthAt(rest, at, phrases);
    if (length > 0) rest = rest.slice(0, at) + rest.slice(at + length + 1);
    else at = nextWord(rest, at);
  }
  return rest;
}

export const clausesOf = remembering((words): readonly Words[] =>
  words
    .replaceAll(' so ', ' , ')
    .replaceAll(' but ', ' , ')
    .replaceAll(' because ', ' , because ')
    .split(',')
    .filter((clause) => clause.trim()),
);

/** A sentence is asked about for its own sake and for each neighbour's, so the last few answers are kept. */
export function remembering<Answer>(ask: (text: string) => Answer): (text: string) => Answer {
  const lately = new Map<Words, Answer>();
  return (words) => {
    let answer = lately.get(words);
    if (answer !== undefined) return answer;
    if (lately.size > 32) lately.clear();
    lately.set(words, (answer = ask(words)));
    return answer;
  };
}
