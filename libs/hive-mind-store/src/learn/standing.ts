// Weighs whether a sentence states a rule that is meant to last.
import { FITTED } from './fitted.js';
import { isRuleInAnotherLanguage } from './languages.js';
import { weightOfLasting, weightOfOccasion, weightOfRepeating } from './lasting.js';
import { isPassing } from './passing.js';
import { FORCE, forceOf, isAboutWork, isBaseVerb, isPlural } from './force.js';
import * as say from './lexicon.js';
import {
  clausesOf,
  holds,
  holdsWord,
  isOneOf,
  opensWith,
  past,
  tokensOf,
  without,
  type Words,
} from './phrases.js';
import { shapeOf } from './shape.js';
import { CLEAR, DOUBTFUL, LIKELY, WEIGHT } from './weights.js';

/** In words. */
const [TERSE, SHORT] = [4, 16];

const PREAMBLES = `${say.SETTINGS}|make sure|make sure that`;
const NO_ORDERS = `${say.WHEN}|whenever|every|each|any|i|you|we`;
const POINTING = `${say.POINTERS}|option|approach`;

/** The clauses, and also the order that an opening such as "from now on" or "before you commit" runs into. */
function partsOf(words: Words): Words[] {
  // In "we cache it but never clear it", the second half is no order.
  const whole = opensWith(words, 'we') ? words.replace(' but never ', ' , we never ') : words;
  return clausesOf(whole).flatMap((clause) => {
    const rest = past(past(past(past(clause, say.LEAD_INS), say.FROM_NOW_ON), say.ONWARD), PREAMBLES);
    const tokens = tokensOf(rest);
    const isConditional =
      opensWith(rest, say.WHENEVER) ||
      opensWith(rest, say.WHEN) ||
      (rest !== clause && opensWith(rest, 'you|i'));
    const opensWithPlace = opensWith(rest, 'for|in|on');
    const isOrder = (word: string, i: number): boolean =>
      tokens[i - 1] === 'and'
        ? isOneOf(word, 'always|never') && !holds(rest, 'must|should|can|will') && !opensWith(rest, 'the|it')
        : (isConditional ||
            (opensWithPlace && isOneOf(word, 'always|never|dont') && !holds(rest, 'we|i|it|they'))) &&
          i > 1 &&
          (isOneOf(word, 'always|never|dont|please') || isOneOf(word, say.WORK_VERBS)) &&
          !isOneOf(tokens[i - 1], 'you|i|we|to|a|an|the|every|each|any|it|new') &&
          !isOneOf(tokens[i + 1], 'is|are');
    const parts = new Set([clause, rest]);
    tokens.forEach((word, i) => isOrder(word, i) && parts.add(` ${tokens.slice(i).join(' ')} `));
    return [...parts];
  });
}

function weightOfSubject(clause: Words): number {
  const tokens = tokensOf(
    without(
      past(clause, say.LEAD_INS),
      'this repo|this project|this codebase|this system|this app|the repo|the codebase|that is|make it a|appreciate it|hate it|prefer it|like it when|cut it out with the|enough with the|it is',
    ),
  );
  const end = tokens.findIndex(
    (word, i) => i > 1 && isOneOf(word, 'when|if|before|after|unless|and|that|for|to'),
  );
  const head = tokens.slice(0, Math.min(end < 0 ? 7 : end, 7));
  if (head.some((word) => isOneOf(word, POINTING))) return WEIGHT.pointing;
  if (
    isOneOf(tokens.at(-1), 'here|there') &&
    !tokens.includes('we') &&
    isBaseVerb(tokens[0]) &&
    !isOneOf(tokens[1], 'is|are')
  )
    return WEIGHT.pointing;
  // "Don't push" has no object to be general about.
  if (head.length <= 2 && head[0] === 'dont') return 0;
  const definite = head.indexOf('the');
  const kind = head.findIndex(
    (word) => isPlural(word) || isOneOf(word, 'any|every|each|anything|everything|all'),
  );
  if (kind >= 0 && (definite < 0 || kind < definite)) return WEIGHT.generic;
  return definite >= 0
    ? 0
    : head.includes('a') && !head.includes('dont')
      ? WEIGHT.generic / 2
      : WEIGHT.generic * (tokens.length > 8 ? 0.75 : 1);
}

/** Whether a clause tells of what has happened or is planned, rather than of how things are done. */
const isNarration = (clause: Words): boolean =>
  opensWith(past(clause, say.LEAD_INS), 'i|it|this|that|there|you|can') ||
  holds(clause, 'was|were|will|did|had|got|has a|returns');

/** What a sentence and its neighbours say of how long it holds: in so many words, and by a condition. */
interface Lasting {
  stated: number;
  occasion: number;
}

function weightOfClause(clause: Words, words: Words, { stated, occasion }: Lasting): number {
  const [isStated, recurs, isBare] = [stated >= WEIGHT.lasting, occasion > 0, stated + occasion === 0];
  // Where the user says that it is to last, any plain statement will do.
  const isPlain =
    (isStated && !isNarration(clause) && tokensOf(clause).length > 1) ||
    (recurs && isBaseVerb(tokensOf(clause)[0]) && !opensWith(clause, NO_ORDERS));
  const force = forceOf(clause) || (isPlain ? FORCE.chore : FORCE.none);
  if (force === FORCE.none || (force === FORCE.chore && !isStated && !recurs)) return FORCE.none;
  if (force === FORCE.rule)
    return isBare && holds(clause, 'this|these') ? force + 2 * WEIGHT.pointing : force;
  const subject = weightOfSubject(clause);
  // "Stop logging the heartbeat" is a change to the code.
  if (force === FORCE.habit && subject === 0 && isBare && !holds(words, 'me|we|you|your'))
    return FORCE.stance;
  return isStated || occasion >= WEIGHT.throughout
    ? Math.max(force, FORCE.order) + Math.max(subject, 0)
    : force + subject;
}

/** "The export should ..." says what the product at hand is to do. */
const isRequirement = (clause: Words): boolean => opensWith(clause, 'the|it') && holds(clause, 'should|will');

/** A long identifier, a flag, a path or a line number. */
const namesCode = (sentence: string): boolean =>
  /[a-z][A-Z]\w+[A-Z]|\b[A-Z][a-z]+[A-Z]\w{5}| --\w|\w\/\w+\/|\d{3}/.test(sentence);

const isDeclaredARule = (words: Words): boolean =>
  holds(words, say.NAMES_A_RULE) ||
  holds(words, say.EVERY_PROJECT) ||
  holds(words, 'when i say') ||
  opensWith(words, say.HEADINGS);

/** Each sign that a sentence shows, and how strongly. */
export type Signs = Map<string, number>;

export interface Surroundings {
  /** What the sentences beside it add, such as "That's policy." */
  lent?: number;
  before?: Words | undefined;
  next?: Words | undefined;
  /** How many words the other sentences have. */
  others?: number;
}

export function signsOf(
  sentence: string,
  words: Words,
  { lent = 0, before, next, others = 0 }: Surroundings,
): Signs {
  const [stated, occasion] = [Math.max(weightOfLasting(words), lent), weightOfOccasion(words)];
  const [lasting, parts, length] = [Math.max(stated, occasion), partsOf(words), tokensOf(words).length];
  const forces = parts.map((clause) => weightOfClause(clause, words, { stated, occasion }));
  const force = Math.max(lasting > 0 && isDeclaredARule(words) ? FORCE.stance : FORCE.none, ...forces);
  // Most sentences end here, and a hook is spared the rest.
  if (force <= FORCE.none) return new Map();
  const isCraft = isAboutWork(words);
  const measures: [name: string, strength: number | boolean | undefined][] = [
    ['prior', 1],
    ['force', force],
    ['absolute', force >= FORCE.rule && parts.some((clause) => forceOf(clause) === FORCE.rule)],
    ['stated', stated],
    ['occasion', occasion],
    ['lasting', lasting],
    ['repeated', weightOfRepeating(words)],
    ['repeated-force', force >= FORCE.order && weightOfRepeating(words)],
    ['contrast', holds(words, ', not|and not|instead of|rather than|over|, no|, never|, dont')],
    ['requirement', parts.some(isRequirement)],
    ['names-code', namesCode(sentence)],
    ['long', Math.max(0, length - SHORT) / SHORT],
    ['terse', length <= TERSE],
    // The more that is said around it, the more a rule has to say that it is one.
    [
      'buried',
      stated < WEIGHT.lasting && force < FORCE.rule && Math.log(Math.max(1, (length + others) / SHORT)),
    ],
    ['craft', isCraft],
    ['idle-taste', !isCraft && opensWith(words, 'i')],
    ['craft-force', isCraft && force + lasting],
    ['product-force', holdsWord(words, say.PRODUCT) && Math.min(force, FORCE.habit)],
    ['clear', force + lasting >= FORCE.rule],
    [
      'chore-throughout',
      stated === WEIGHT.throughout && opensWith(past(words, `${say.LEAD_INS}|${say.ASKING}`), say.CHORES),
    ],
    ['errand-next', next !== undefined && forceOf(next) === FORCE.chore],
    ['order-next', next !== undefined && forceOf(next) >= FORCE.order],
    ['lasting-beside', Math.max(weightOfLasting(before ?? ' '), weightOfLasting(next ?? ' '))],
    ['follows', before !== undefined],
    ['followed', next !== undefined],
  ];
  const signs: Signs = new Map(measures.map(([name, strength]) => [name, Number(strength ?? 0)]));
  for (const clause of clausesOf(words))
    for (const sign of shapeOf(past(clause, say.LEAD_INS))) signs.set(sign, 1);
  return signs;
}

const fittedWeights = new Map<string, number>();

function fittedWeight(sign: string): number {
  if (!fittedWeights.has(sign)) {
    const at = FITTED.indexOf(` ${sign}=`);
    fittedWeights.set(sign, at < 0 ? 0 : parseFloat(FITTED.slice(at + sign.length + 2)));
  }
  return fittedWeights.get(sign) ?? 0;
}

/** What the user can count on, whatever the weights are. */
function bounded(weight: number, signs: Signs): number {
  // A short "always" or "never" is the plainest way to state a rule, and "I told you, X and not Y" to restate one.
  const isPlain = signs.get('absolute') || (signs.get('repeated-force') && signs.get('contrast'));
  if (isPlain && !signs.get('long') && !(signs.has('we') && signs.has('TROUBLE')))
    return Math.max(weight, CLEAR);
  // A bare "X are Y" or "X only" may just tell how things stand.
  return signs.get('terse') && (signs.has('are') || signs.has('only')) && !signs.get('clear')
    ? Math.min(weight, DOUBTFUL)
    : weight;
}

/** The log-odds that a sentence states a rule. */
export function weigh(sentence: string, words: Words, surroundings: Surroundings = {}): number {
  if (isRuleInAnotherLanguage(sentence, words)) return CLEAR;
  const signs = signsOf(sentence, words, surroundings);
  if (signs.size === 0) return -Infinity;
  let sum = 0;
  signs.forEach((strength, sign) => (sum += strength * fittedWeight(sign)));
  const weight = bounded(sum, signs);
  return weight < LIKELY || isPassing(sentence, words) ? -Infinity : weight;
}
