import type { NoteCategory } from '@waggle/hive-mind-shim-core';
import { containsAny, proseLines, splitSentences } from '@waggle/hive-mind-shim-core/internal';
import { choiceIn, namesAnOption } from './choice.js';
import { type HeardRule, hearRules } from './hear.js';
import { ownSentences } from './own-words.js';
import { toWords } from './phrases.js';
import { isHearsay, isPassing } from './passing.js';
import { withdrawalIn } from './withdrawal.js';

export interface Learning extends HeardRule {
  category: NoteCategory;
  /** The user asked to have it remembered. */
  asked?: boolean;
}

/** `cues` are tried as plain text first, since compiling a pattern costs a hook more than using it. */
type Rule = [category: NoteCategory, cues: string, holds: (sentence: string) => boolean];

const FROM_PROMPTS: Rule[] = [
  [
    'fact',
    'remember|forget that|in mind',
    (text) =>
      !isPassing(text) &&
      /^(?:(?:please|also|and|oh|ok|btw),? ){0,2}(?:remember(?: that|:| this:)|(?:don'?t forget|(?:keep|bear) in mind) that) (?!i |you |it |this |that )\S+ \S+ \S+/i.test(
        text,
      ),
  ],
  [
    'decision',
    'decided|go with|going with|settled on',
    (text) =>
      !isHearsay(toWords(text)) &&
      /^(?:ok,? |so,? )?(?:(?:we|I)(?:'ve| have)? (?:decided|settled on)|let's go with|we're going with) \w+ \w+/i.test(
        text,
      ),
  ],
];

const CONVERSATIONAL: Rule[] = [
  [
    'preference',
    'prefer|i like|i love|i hate|dislike|favo',
    (text) =>
      !isPassing(text) &&
      /^(?:I (?:really |usually |generally )?(?:prefer|like|love|hate|dislike) (?!it|this|that|the |how|what)|my favou?rite )/i.test(
        text,
      ),
  ],
  [
    'reminder',
    'remind me|me forget',
    (text) => /^(?:please )?(?:remind me (?:to|that|on|at|tomorrow|next)|don't let me forget)\b/i.test(text),
  ],
  [
    'commitment',
    "i will|i'll|i promised|i owe",
    (text) =>
      /^I(?: promised| owe|(?: will|'ll) .*\b(?:by|before|tomorrow|next week|on \w+day)\b)/i.test(text),
  ],
];

const FROM_REPLIES: Rule[] = [
  [
    'decision',
    'decided|decision:|settled on|went with|switched',
    (text) =>
      /^(?:decision:|(?:we|I)(?:'ve| have)? (?:decided|settled on|went with) |(?:(?:we|I)(?:'ve| have)? )?switched .*\bfrom .+ to )/i.test(
        text,
      ),
  ],
  [
    'gotcha',
    'root cause|gotcha|beware|watch out|caveat',
    (text) =>
      /^(?:the root cause (?:is|was) |(?:root cause|(?:one )?(?:gotcha|caveat)|beware|watch out):)/i.test(
        text,
      ),
  ],
  [
    'open-loop',
    'todo|still |follow-up|not yet',
    (text) =>
      /^(?:(?:todo|follow-up|still to do|still open|not yet done):|(?:we|you) still need to )/i.test(text),
  ],
];

const MAX_FROM_ONE_FRAME = 8;

const isCued = ([, cues]: Rule, lower: string): boolean => containsAny(lower, cues);

function statementIn(sentence: string, rules: readonly Rule[]): Learning | undefined {
  if (sentence.length < 12 || sentence.length > 300 || sentence.endsWith('?') || sentence.endsWith(':'))
    return undefined;
  const found = rules.find(
    (rule) => isCued(rule, sentence.toLowerCase()) && rule[2](sentence.replaceAll('’', "'")),
  );
  if (!found || (found[0] === 'decision' && namesAnOption(sentence))) return undefined;
  return { category: found[0], text: sentence, ...(found[0] === 'fact' && { asked: true }) };
}

function fromPrompt(sentences: readonly string[], rules: readonly Rule[]): Learning[] {
  const heard = hearRules(sentences);
  return sentences.flatMap((sentence, i): Learning | [] => {
    const [rule, statement] = [heard.get(i), statementIn(sentence, rules)];
    if (rule && withdrawalIn(sentence)) return [];
    // A taste in conversation is no rule of work.
    const isStatement = statement && (rule?.doubtful || statement.category === 'preference');
    return rule && !isStatement ? { category: 'rule', ...rule } : (statement ?? []);
  });
}

function fromReply(text: string, rules: readonly Rule[]): Learning[] {
  if (rules.length === 0) return [];
  return proseLines(text)
    .flatMap((line) => splitSentences(line.text))
    .flatMap((sentence) => statementIn(sentence, rules) ?? []);
}

/** `refersBack` where a prompt withdraws a rule or picks an option, which only the store can follow. */
export function readFrame(
  kind: 'prompt' | 'reply',
  text: string,
  conversational: boolean,
): { learnings: Learning[]; refersBack: boolean } {
  const lower = text.toLowerCase();
  const all =
    kind === 'reply' ? FROM_REPLIES : conversational ? [...FROM_PROMPTS, ...CONVERSATIONAL] : FROM_PROMPTS;
  const rules = all.filter((rule) => isCued(rule, lower));
  const sentences = kind === 'prompt' ? ownSentences(text) : [];
  return {
    learnings: (kind === 'prompt' ? fromPrompt(sentences, rules) : fromReply(text, rules)).slice(
      0,
      MAX_FROM_ONE_FRAME,
    ),
    refersBack: sentences.some((sentence) => withdrawalIn(sentence) ?? choiceIn(sentence)),
  };
}

/** The durable statements in a prompt or a reply, one fact each. A standing rule comes only from the user's own words. */
export const findLearnings = (
  kind: 'prompt' | 'reply',
  text: string,
  { conversational = false } = {},
): Learning[] => readFrame(kind, text, conversational).learnings;
