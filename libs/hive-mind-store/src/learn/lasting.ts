// The signs that words are meant for more than this moment.
import { isAboutWork } from './force.js';
import * as say from './lexicon.js';
import {
  after,
  clausesOf,
  endsWith,
  holds,
  holdsWord,
  isOneOf,
  opensWith,
  past,
  remembering,
  tokensOf,
  type Words,
} from './phrases.js';
import { WEIGHT } from './weights.js';

/** "As per AGENTS.md" reminds the model of a rule that it has been given. */
export const citesRules = (words: Words): boolean =>
  holds(words, 'per|according to|specified|stated|written') &&
  / (?:per|to|by|in) (?:the |our |my )?(?:rules?|\S+\.mdc?) /.test(words);

const ONCE = `${say.POINTERS}|done|finished|can`;

/** What a condition such as "whenever you" or "before committing" adds. */
export function weightOfOccasion(words: Words): number {
  const tokens = tokensOf(words);
  if (
    holds(
      words,
      'when i say|if i say|when i ask|if i ask|if i explicitly|when in doubt|if in doubt|when unsure|if unsure|whenever possible|wherever possible|wherever we can|wherever you can',
    )
  )
    return WEIGHT.lasting;
  if (holds(words, say.WHENEVER)) {
    if (
      holds(words, 'whenever you|time you|whenever we|time we|whenever there') ||
      holds(words, 'before every|before each|before any|after every|after each|after any')
    )
      return WEIGHT.lasting;
    return holdsWord(words, say.CRAFT) || holds(words, 'you|whenever i|time i') ? WEIGHT.throughout : 0;
  }
  if (
    holds(
      words,
      'you write|you make|you add|you create|you touch|you open|you give|you build|you hand|you generate|you produce|you answer|you reply|you fix ,|you change|you edit',
    )
  )
    return WEIGHT.throughout;
  const at = tokens.findIndex(
    (word, i) =>
      isOneOf(word, say.WHEN) &&
      (isOneOf(tokens[i + 1], 'you|a|an|something|anything') || tokens[i + 1]?.endsWith('ing')),
  );
  if (at < 0) return 0;
  // "When you touch a file" comes again, and "when you are done" does not.
  const [condition = ''] = ` ${tokens.slice(at + 1).join(' ')} `.split(',');
  if (holds(condition, ONCE) || holds(` ${tokensOf(condition).slice(0, 3).join(' ')} `, 'the')) return 0;
  // "Before committing" names a step of the work, which comes again.
  if (
    tokens[at + 1]?.endsWith('ing') &&
    isOneOf(tokens[at], 'before|after') &&
    !holds(words, 'we') &&
    isAboutWork(words)
  )
    return WEIGHT.throughout;
  const isPersonal = tokens[at + 1] === 'you' || holds(words, 'ask me|tell me');
  return isPersonal && holds(condition, 'a|an|any|anything|something|new')
    ? WEIGHT.throughout
    : WEIGHT.throughout / 2;
}

const OPENINGS = `${say.HEADINGS}|always ,|i mean always`;

/** How strongly the words say that something is to last, whatever that is. */
export const weightOfLasting = remembering((words): number => {
  const clauses = clausesOf(words).map((clause) => past(clause, say.LEAD_INS));
  const isOnward = (clause: Words): boolean =>
    endsWith(clause, say.ONWARD) ||
    !opensWith(
      after(clause, say.ONWARD) ?? ' with ',
      'with|in|to|it|the|this|versions|releases|i will|may|could|we may|we could',
    );
  const isLasting =
    holds(words, say.FROM_NOW_ON) ||
    holds(words, say.NAMES_A_RULE) ||
    holds(words, say.EVERY_PROJECT) ||
    opensWith(words, OPENINGS) ||
    endsWith(words, say.FOR_GOOD) ||
    words === ' always ' ||
    holds(words, ', ever ,|, always ,|ever ,|, not any') ||
    clauses.some(
      (clause) =>
        isOnward(clause) ||
        (opensWith(clause, 'dont|never|i dont want') &&
          endsWith(clause, 'again') &&
          !endsWith(clause, 'it again')) ||
        holds(clause, 'to ever|not ever'),
    ) ||
    (holds(words, 'dont|no|stop') && endsWith(words, 'anymore') && holds(words, 'my|me|please|we'));
  const isThroughout =
    holds(words, say.THROUGHOUT) ||
    citesRules(words) ||
    holds(words, 'remember ,|in this app|in this service|for you|for us|by default ,') ||
    (holds(words, 'we') && holds(words, 'here'));
  return isLasting ? WEIGHT.lasting : isThroughout ? WEIGHT.throughout : 0;
});

export const weightOfRepeating = remembering((words): number =>
  holds(words, say.SAID_BEFORE) || (holds(words, 'you') && holds(words, 'again')) ? WEIGHT.saidBefore : 0,
);
