// Sentences that can be no rule, however they are worded.
import { citesRules, weightOfLasting } from './lasting.js';
import { FORCE, forceOf } from './force.js';
import * as say from './lexicon.js';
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
import { WEIGHT } from './weights.js';

const LASTING_PLACES = `${say.LASTING_PLACES}|mind`;

function isForNow(words: Words): boolean {
  if (
    holds(
      words,
      'not just|not only|or any|not any|not today|and every|from today|starting today|say otherwise|in general|from now on|normally|always let|whenever',
    )
  )
    return false;
  if (holds(words, say.FROM_NOW_ON) && !holds(words, 'for now|today|yet|until')) return false;
  if (holds(without(words, 'time this week|time today|times today|yet again'), say.FOR_NOW)) return true;
  const tokens = tokensOf(words);
  return tokens.some(
    (word, i) =>
      isOneOf(word, 'this|these|that') &&
      isOneOf(tokens[i - 1], 'for|in|on|during|of') &&
      !isOneOf(tokens[i + 1] ?? (word === 'that' ? 'mind' : ''), LASTING_PLACES),
  );
}

function isQuestion(sentence: string, words: Words): boolean {
  if (holds(words, 'how many times')) return false;
  const clauses = clausesOf(words).map((clause) => past(clause, say.LEAD_INS));
  if (clauses.some((clause) => opensWith(clause, 'can you|could you|would you|will you|can we|could we')))
    return (
      !holds(
        words,
        'you always|please always|we always|never|you stop|please stop|we stop|quit|you not|please not|mind not|avoid',
      ) && weightOfLasting(words) < WEIGHT.lasting
    );
  // "Why is this here, we never do that" asks nothing.
  const goesOn =
    holds(words, 'why') &&
    clauses.slice(1).some((clause) => opensWith(clause, 'we') && forceOf(clause) >= FORCE.stance);
  return (
    sentence.endsWith('?') ||
    (!goesOn &&
      opensWith(
        clauses
          .map((clause) => past(past(clause, say.ONWARD), say.SETTINGS))
          .find((clause) => clause.trim()) ?? '',
        say.QUESTION_WORDS,
      ))
  );
}

export const isHearsay = (words: Words): boolean =>
  holds(without(words, 'i said|have said|been said|get used to|you wrote|that said'), say.HEARSAY) ||
  opensWith(words, 'not sure') ||
  (holds(words, 'according to') && !citesRules(words));

/** Whether a sentence is a question, someone else's words or meant for the moment, and so can be no rule. */
export const isPassing = (sentence: string, words = toWords(sentence)): boolean =>
  isForNow(words) || isHearsay(words) || isQuestion(sentence, words);
