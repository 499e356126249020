// Whether a later rule goes against an earlier one.
import { queryTerms } from '@waggle/hive-mind-shim-core/internal';
import { choicesAmong } from './alternatives.js';
import { holds, isOneOf, tokensOf } from './phrases.js';
import type { Stance } from './stance.js';

export type Conflict = 'clear' | 'unclear' | undefined;

/** A note of more terms says more than one thing, and a later rule may end only part of it. */
const MAX_TERMS = 9;

const minus = (terms: readonly string[], others: readonly string[]): string[] =>
  terms.filter((term) => !others.includes(term));
const isWithin = (terms: readonly string[], others: readonly string[]): boolean =>
  terms.every((term) => others.includes(term));

export const saysTheSame = (a: Stance, b: Stance): boolean =>
  a.terms.length > 0 &&
  JSON.stringify([a.favours, a.opposes, a.occasion]) === JSON.stringify([b.favours, b.opposes, b.occasion]);

/** "Use jest", and then "not jest". */
function byRulingOut(later: Stance, earlier: Stance, thing: readonly string[]): Conflict {
  const isMain = thing.includes(earlier.favours[0] ?? '');
  if (!isWithin(thing, earlier.favours)) {
    const shared = thing.length - minus(thing, earlier.favours).length;
    const isException = isWithin(earlier.favours, thing) && earlier.occasion.length === 0;
    return isMain && (isException || (shared > 1 && shared >= thing.length - 1)) ? 'unclear' : undefined;
  }
  if (!isWithin(later.occasion, earlier.terms)) return isMain ? 'unclear' : undefined;
  const [rest, scope] = [minus(earlier.favours, later.terms), minus(later.favours.slice(1), earlier.terms)];
  if (rest.length === 0) return 'clear';
  return scope.length === 0 && (isMain || choicesAmong(thing).length > 0) ? 'clear' : 'unclear';
}

/** "Never mock", and then "mock". */
function byAllowing(later: Stance, earlier: Stance, thing: readonly string[]): Conflict {
  if (!isWithin(thing, later.favours)) return undefined;
  const topics = choicesAmong(thing).flatMap(({ topic }) => topic);
  if (isWithin([...later.favours, ...later.occasion], [...earlier.terms, ...topics])) return 'clear';
  return thing.includes(later.favours[0] ?? '') ? 'unclear' : undefined;
}

/** "Use npm", and then "use pnpm". */
function byChoice(later: Stance, earlier: Stance): Conflict[] {
  return choicesAmong(later.favours).map(({ options, topic }) => {
    const chosen = earlier.favours.filter((term) => options.includes(term));
    if (chosen.length === 0 || chosen.some((term) => later.favours.includes(term))) return undefined;
    const scopeOf = ({ favours, occasion, words }: Stance): string[] =>
      // An identifier such as snake_case also gives the terms of its parts.
      minus(
        [...favours, ...occasion],
        [
          ...options,
          ...topic,
          ...tokensOf(words)
            .filter((word) => options.includes(queryTerms(word)[0] ?? ''))
            .flatMap(queryTerms),
        ],
      );
    const [now, before] = [scopeOf(later), scopeOf(earlier)];
    if (isWithin(now, before) && isWithin(before, now)) return 'clear';
    return isWithin(now, before) || isWithin(before, now) ? 'unclear' : undefined;
  });
}

/** The word before the one that a term came from, articles aside, and the word after it. */
function around({ words }: Stance, term: string): (string | undefined)[] {
  const tokens = tokensOf(words).filter((word) => !isOneOf(word, 'the|a|an|our|my'));
  const at = tokens.findIndex((word) => queryTerms(word).includes(term));
  return [tokens[at - 1], tokens[at + 1]];
}

const isInstead = ({ words }: Stance): boolean =>
  words.includes(' instead ') && !words.includes(' instead of ');

/** The same words but for one: "deploy with the old script", and then "deploy with the new script". */
function byOneWord(later: Stance, earlier: Stance): Conflict {
  const [now, before] = [minus(later.terms, earlier.terms), minus(earlier.terms, later.terms)];
  const shared = later.terms.length - now.length;
  if (now.length === 0 || before.length === 0 || shared === 0) return undefined;
  if (holds(later.words, 'also|too|as well')) return undefined;
  if (now.length > 1 || before.length > 1) return isInstead(later) ? 'unclear' : undefined;
  const [[one = ''], [other = '']] = [now, before];
  const isSetting = later.favours.includes(one)
    ? earlier.favours.includes(other)
    : [later, earlier].every(({ words }) => holds(words, 'than|over|exceed'));
  if (/^\d+$/.test(one + other) && isSetting) return 'clear';
  if (!later.favours.includes(one) || !earlier.favours.includes(other)) return undefined;
  if (isInstead(later)) return 'clear';
  const [[lead, noun], [earlierLead, earlierNoun]] = [around(later, one), around(earlier, other)];
  if (
    lead !== earlierLead ||
    !isOneOf(lead, 'with|in|on|to|as|via|from|into|under|through|off|use|using|prefer')
  )
    return undefined;
  return shared > 1 && noun === earlierNoun && queryTerms(noun ?? '').length > 0 ? 'clear' : 'unclear';
}

/** A quick test that rules out most others, whichever is the later. Each of its lines stands for ways to conflict above. */
export function mayConflictWith(stance: Stance): (other: Stance) => boolean {
  const rivals = choicesAmong(stance.favours).flatMap(({ options }) => options);
  const own = new Set(stance.terms);
  const isShared = (term: string): boolean => own.has(term);
  const rulesOut = ({ opposes }: Stance, { favours }: Stance): boolean =>
    opposes.some((thing) => thing.includes(favours[0] ?? '') || isWithin(thing, favours));
  return (other) =>
    rivals.some((term) => other.favours.includes(term)) ||
    (other.terms.some(isShared) &&
      (rulesOut(stance, other) ||
        rulesOut(other, stance) ||
        isInstead(stance) ||
        isInstead(other) ||
        minus(other.terms, stance.terms).length === 1));
}

export function conflictOf(later: Stance, earlier: Stance): Conflict {
  // What both rule out, or both favour, is no dispute.
  const isNew = (own: Stance, other: Stance) => (thing: string[]) =>
    !isWithin(thing, other.opposes.flat()) && !isWithin(thing, own.favours);
  const found = [
    ...later.opposes.filter(isNew(later, earlier)).map((thing) => byRulingOut(later, earlier, thing)),
    ...earlier.opposes.filter(isNew(earlier, later)).map((thing) => byAllowing(later, earlier, thing)),
    ...byChoice(later, earlier),
    byOneWord(later, earlier),
  ];
  if (!found.some(Boolean)) return undefined;
  const isCompound =
    earlier.terms.length > MAX_TERMS || holds(earlier.words, 'and always|and never|and dont');
  return found.includes('clear') && !isCompound ? 'clear' : 'unclear';
}
