// What a rule is for and against, in search terms.
import { queryTerms } from '@waggle/hive-mind-shim-core/internal';
import { BANS } from './force.js';
import {
  EVERY_PROJECT,
  FOR_GOOD,
  FROM_NOW_ON,
  LEAD_INS,
  NAMES_A_RULE,
  ONWARD,
  SAID_BEFORE,
  THROUGHOUT,
} from './lexicon.js';
import {
  clausesOf,
  holds,
  isOneOf,
  opensWith,
  past,
  tokensOf,
  toWords,
  without,
  type Words,
} from './phrases.js';

export interface Stance {
  words: Words;
  /** In the order in which they were said. */
  favours: string[];
  /** One list for each thing that is ruled out. */
  opposes: string[][];
  /** When it applies. */
  occasion: string[];
  /** Those of all three lists. */
  terms: string[];
}

const DENIALS = 'never|dont|not|no|stop|stopped|quit|avoid|nobody|hate|dislike|cant|instead-of|over';
const OCCASIONS = 'when|whenever|if|before|after|unless|without|except';
const REASONS = 'because|since|it|its|they|that|there|otherwise';
/** They are in rules on any matter. */
const EMPTY_WORDS =
  'always|use|uses|using|used|prefer|write|writing|written|put|putting|add|adding|make|sure|keep|run|running|want|like|need|go|goes|' +
  'stick|instead|anymore|longer|lets|remember|rather|every|include|including|switch|switched|switching|decided|rule|actually|doing|thing';

/** Without the words that say only that something is to last, and where. */
export const withoutMarkers = (words: Words): Words =>
  [EVERY_PROJECT, FROM_NOW_ON, ONWARD, FOR_GOOD, NAMES_A_RULE, THROUGHOUT, SAID_BEFORE].reduce(
    without,
    words,
  );

const unquoted = (text: string): Words => toWords(text.replace(/["`“”\n]/g, ' '));

const termsOfToken = (token: string): string[] =>
  isOneOf(token, EMPTY_WORDS) || isOneOf(token, DENIALS) ? [] : queryTerms(token);

/** The terms that say what a text is about. */
export const topicOf = (text: string): string[] => [
  ...new Set(tokensOf(withoutMarkers(unquoted(text))).flatMap(termsOfToken)),
];

function readStance(text: string): Stance {
  const words = unquoted(text);
  const stance: Omit<Stance, 'terms'> = { words, favours: [], opposes: [], occasion: [] };
  const plain = withoutMarkers(
    words.replaceAll(' we always ', ' ').replace(/ (?:instead of|rather than) /g, ' instead-of '),
  );
  for (const [i, whole] of clausesOf(plain).entries()) {
    const clause = past(whole, LEAD_INS);
    if (i > 0 && opensWith(clause, REASONS) && stance.favours.length + stance.opposes.length > 0) continue;
    const ruledOut = (): string[] => stance.opposes[stance.opposes.push([]) - 1] ?? [];
    let list = holds(clause, BANS) ? ruledOut() : stance.favours;
    for (const token of tokensOf(without(clause, BANS))) {
      if (isOneOf(token, DENIALS)) list = ruledOut();
      else if (isOneOf(token, OCCASIONS)) list = stance.occasion;
      else if (token === 'always') list = stance.favours;
      else list.push(...termsOfToken(token).filter((term) => !list.includes(term)));
    }
  }
  const { favours, occasion } = stance;
  const opposes = stance.opposes.filter((terms) => terms.length > 0);
  return { words, favours, opposes, occasion, terms: [...favours, ...opposes.flat(), ...occasion] };
}

// An import weighs each new rule against all the others.
const stances = new Map<string, Stance>();
const MAX_REMEMBERED = 5000;

export function stanceOf(text: string): Stance {
  if (stances.size > MAX_REMEMBERED) stances.clear();
  let stance = stances.get(text);
  if (!stance) stances.set(text, (stance = readStance(text)));
  return stance;
}
