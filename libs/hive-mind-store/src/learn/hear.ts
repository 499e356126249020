// Finds the rules among a prompt's sentences, each in words that make sense alone.
import { EVERY_PROJECT, LEAD_INS, SAID_BEFORE, VERDICTS } from './lexicon.js';
import { holds, isOneOf, opensWith, tokensOf, toWords, without, type Words } from './phrases.js';
import { isRuleInAnotherLanguage } from './languages.js';
import { weightOfLasting, weightOfRepeating } from './lasting.js';
import { leansOnContext } from './leaning.js';
import { isPassing } from './passing.js';
import { ownSentences } from './own-words.js';
import { type Signs, signsOf, type Surroundings, weigh } from './standing.js';
import { CLEAR, DOUBTFUL, WEIGHT } from './weights.js';
import { withoutMarkers } from './stance.js';

export interface HeardRule {
  text: string;
  /** It may have been meant for the moment, so the user is asked. */
  doubtful?: boolean;
  /** It was stated for every project. */
  global?: boolean;
}

const [MIN_CHARS, MAX_CHARS] = [8, 400];

const EMPTY_WORDS =
  ',|that|this|it|is|a|an|the|i|we|you|me|my|our|want|do|like|mean|to|of|for|in|on|and|so|one|not|no|now|always|never|ever|every|all|any|' +
  'time|them|keep|mind|remember|please|thanks|ok|rule|here|out|forgetting|doing|dont|stop|again|way|have|has|be|with|too|just|make|thing|only|record|save|as|note|down';

/** The words that say what a sentence is about. */
const matterOf = (words: Words): string[] =>
  tokensOf(withoutMarkers(words)).filter((word) => !isOneOf(word, EMPTY_WORDS));

/** "Make a rule for that" asks for a rule, and does not state it. */
const isAboutRules = (words: Words): boolean =>
  holds(words, 'rule|rules') &&
  holds(words, 'make|add|create|update|record|write|save|mentions') &&
  / (?:make|add|create|update|record|write|save|sure) (?:\S+ ){0,4}rules? /.test(words) &&
  !holds(words, 'it a rule|new rule ,');

/** A sentence such as "That goes for every table." or "Ever.", which only says that the one before is to last. */
const isAfterthought = (words: Words): boolean =>
  (isAboutRules(words) && holds(words, 'this|that|it')) ||
  (weightOfLasting(words) > 0 &&
    (matterOf(words).length === 0 ||
      opensWith(
        words,
        'that|this|those|it|apply that|follow that|treat that|do it that way|applies|goes for|not|same for|record this|save this|make this|make that',
      )));

/** Without the "no," or "how many times," before a rule, and the order for the moment after it. */
function trimmed(sentence: string): string {
  if (!sentence.includes(',') && !sentence.includes(':')) return sentence;
  const [, opening = '', rest = ''] = /^([^,:]{1,45})[,:] +(.{12,})$/.exec(sentence) ?? [];
  const isIdle = tokensOf(
    without(toWords(opening), `${SAID_BEFORE}|${LEAD_INS}|do i have to|say it|tell you|${VERDICTS}`),
  ).every((word) => isOneOf(word, 'no|i|have|you|so|good|great|nice|cool|fine|remember'));
  if (rest && isIdle) return trimmed(rest);
  return sentence.replace(
    /(?<=.{20}), (?:so |then |now |and )(?:please )?(?:fix|redo|revert|undo|drop|remove|change|move|swap|rewrite|go|lose|rename|delete|put) (?:th(?:at|is|ose|ese|em?)|it|on|back)\b.*$/i,
    '',
  );
}

/** The rule in "make a rule that ..." or "update AGENTS.md so that ...". A firewall's rule has a word before it. */
function ruleAskedFor(sentence: string): string | undefined {
  if (!sentence.includes('rule') && !sentence.includes('.md')) return undefined;
  const [, rule] =
    /\b(?:add|create|make|write|update|improve|change) (?:an? |the |that |this |our |your )?(?:new )?(?:(?:(?:project|global|standing|\S+\.mdc?) )?rules?|[A-Z]+\.md) (?:that (?:says|specifies|states)(?: that| to)?|to (?:say|specify|state|make sure|ensure)(?: that| to)?|saying(?: that| to)?|so(?: that)?|that(?= we| you)|to(?= always| never)|(?:to record|recording) (?:.{0,30} )?(?:that|re|about)) (.{12,300}?)\??$/.exec(
      sentence,
    ) ?? [];
  return rule &&
    /\b(?:always|never|must|only|don'?t|every|should|instead of)\b/i.test(rule) &&
    !/\bthis\b/.test(rule)
    ? rule
    : undefined;
}

/** Only a request, such as "can you stop ...?", states a rule in a question's form. */
const isPlainQuestion = (sentence: string): boolean =>
  sentence.endsWith('?') &&
  !['you', 'You', ' we ', 'rule', 'many times'].some((cue) => sentence.includes(cue));

/** Code that runs on into the next line cuts a sentence short. */
const isStatement = (sentence: string, words: Words): boolean =>
  sentence.split('`').length % 2 === 1 &&
  !isPlainQuestion(sentence) &&
  !sentence.endsWith(':') &&
  words.length <= 2 * MAX_CHARS;

/** `framing` is the heading and the afterthought that speak of this sentence. */
function surroundingsOf(
  sentences: readonly string[],
  words: readonly Words[],
  i: number,
): Surroundings & { framing: Words[] } {
  const [before, next] = [words[i - 1], words[i + 1]];
  const afterthought =
    next !== undefined && isAfterthought(next) && !isPassing(sentences[i + 1] ?? '', next) ? next : '';
  const heading =
    before !== undefined &&
    weightOfLasting(before) > 0 &&
    (sentences[i - 1]?.endsWith(':') || matterOf(before).length === 0)
      ? before
      : '';
  const lent = Math.max(
    ...[afterthought, heading].map((beside) =>
      beside ? Math.max(weightOfLasting(beside), beside === afterthought ? WEIGHT.lasting : 0) : 0,
    ),
    ...[before, next].map((beside) => (beside ? weightOfRepeating(beside) : 0)),
  );
  return {
    lent,
    before,
    next,
    others: words.reduce((sum, some, at) => sum + (at === i ? 0 : tokensOf(some).length), 0),
    framing: [afterthought, heading],
  };
}

/** The signs of each sentence that could be a rule, to fit their weights on. */
export function signsInPrompt(prompt: string): Signs[] {
  const sentences = ownSentences(prompt);
  const words = sentences.map(toWords);
  return sentences
    .flatMap((sentence, i) => {
      const own = words[i] ?? '';
      return isStatement(sentence, own) &&
        !isAboutRules(own) &&
        !isPassing(sentence, own) &&
        matterOf(own).length > 0 &&
        !isRuleInAnotherLanguage(sentence, own)
        ? signsOf(sentence, own, surroundingsOf(sentences, words, i))
        : [];
    })
    .filter((signs) => signs.size > 0);
}

export function hearRules(sentences: readonly string[]): Map<number, HeardRule> {
  const rules = new Map<number, HeardRule>();
  if (sentences.every(isPlainQuestion)) return rules;
  const words = sentences.map(toWords);
  sentences.forEach((sentence, i) => {
    const [before, own = ''] = [words[i - 1], words[i]];
    if (!isStatement(sentence, own)) return;
    const asked = ruleAskedFor(sentence);
    if (asked) return void rules.set(i, { text: asked });
    if (isAboutRules(own)) return;
    const surroundings = surroundingsOf(sentences, words, i);
    const weight = weigh(sentence, own, surroundings);
    if (weight < DOUBTFUL || matterOf(own).length === 0) return;
    const leans = leansOnContext(own);
    if (
      leans &&
      (before === undefined || matterOf(before).length === 0 || (rules.has(i - 1) && isAfterthought(own)))
    )
      return;
    const text = leans ? `${trimmed(sentences[i - 1] ?? '')} ${sentence}` : trimmed(sentence);
    if (text.length > MAX_CHARS || text.length < MIN_CHARS) return;
    if (leans) rules.delete(i - 1);
    const global = [own, ...surroundings.framing].some((some) => holds(some, EVERY_PROJECT));
    rules.set(i, { text, ...(weight < CLEAR && { doubtful: true }), ...(global && { global }) });
  });
  return rules;
}
