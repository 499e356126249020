// A clause as its grammar alone, so that what is learnt from one rule holds for rules on any matter.
import { isPlural } from './force.js';
import * as say from './lexicon.js';
import { isOneOf, tokensOf, type Words } from './phrases.js';

/** Most prepositions are left out: they drew weight from the prompts at hand, and said nothing of others. */
const FUNCTION_WORDS =
  'the|we|i|you|it|is|are|be|dont|not|no|never|always|only|to|for|and|if|when|before|after|' +
  'should|can|here|over|instead|without|stop|use|keep|have|want|need|get|lets|new|just|please|nothing';

/** Words that do the same work, under one name. The first list to have a word names it. */
const CLASSES: [name: string, words: string][] = [
  ['A', 'a|an'],
  ['THIS', 'this|that|these|those|them'],
  ['MY', 'me|my|our|us|your|yourself'],
  ['EVERY', 'every|each|any|anything|everything|everywhere|anywhere|whenever|whatever|ever|per|unless'],
  ['ALL', 'all'],
  ['MUST', 'must|needs|has|requires|require|gets|goes'],
  ['PAST', 'was|were|did|didnt|had|got|been|since|ago|yesterday|went|meant|said|forgot|broke|already|seen'],
  ['NOW', 'now|still|currently|am|will|then|again|next'],
  ['WHICH', 'first|second|third|last|other|same|both|two|three|old|extra|rest|whole|one|ones'],
  [
    'MOMENT',
    'while|until|quick|quickly|sketch|spike|prototype|hackathon|demo|throwaway|scratch|later|myself|locally',
  ],
  ['TROUBLE', say.TROUBLE],
  ['TASTE', 'prefer|like|hate|rather|fan|expect|dislike|love|better|avoid'],
  ['MANNER', say.MANNER],
];

const CLASSED = CLASSES.map(([, words]) => words).join('|');

function classOf(word: string, before: string | undefined): string {
  if (isOneOf(word, FUNCTION_WORDS)) return word;
  const named = isOneOf(word, CLASSED) && CLASSES.find(([, words]) => isOneOf(word, words));
  if (named) return named[0];
  if (before === undefined && isOneOf(word, say.CHORES)) return 'CHORE';
  if (before === undefined || isOneOf(before, 'we|always|never|dont|should|must')) {
    if (before !== undefined && isOneOf(word, say.RUNNING)) return 'RUNNING';
    if (isOneOf(word, say.WORK_VERBS)) return 'VERB';
  }
  if (word < ':' && word >= '0') return 'NUMBER';
  const [singular, ending] = isPlural(word) ? [word.slice(0, -1), 'S'] : [word, ''];
  if (isOneOf(singular, say.PROCESS)) return `PROCESS${ending}`;
  if (isOneOf(singular, say.CRAFT)) return `CRAFT${ending}`;
  if (isOneOf(singular, say.PRODUCT)) return 'PRODUCT';
  return word.endsWith('ed') ? 'ED' : word.endsWith('ing') ? 'ING' : `WORD${ending}`;
}

export const shapeOf = (clause: Words): string[] =>
  tokensOf(clause).map((word, i, all) => classOf(word, all[i - 1]));
