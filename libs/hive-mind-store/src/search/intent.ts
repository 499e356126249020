// What the form of a prompt says about whether it wants the past at all.
import { type Cued, hasForm, lowered, wordsOf } from '@waggle/hive-mind-shim-core/internal';

export interface Intent {
  /** "How did we…", "last time". */
  asksForPast: boolean;
  /** "How do we…": the past too, unless the session is on that topic already. */
  asksForPractice: boolean;
  /** "What is a…", "write a…": any model knows, and the project has no part in it. */
  asksInGeneral: boolean;
  /** "Skip that one", "address 7", "what we have so far": it means something in the conversation. */
  leansOnConversation: boolean;
  holdsError: boolean;
  /** Also one that is put politely: "can you…?" */
  isOrder: boolean;
  numbers: string[];
}

// These are matched against words with a space on each side, and no punctuation.
const PAST: Cued[] = [
  [
    " did we | didn't we | had we | have we | haven't we | were we | we decided | i decided | we agreed | we chose | we settled | we discussed ",
  ],
  [
    ' last time | last week | last month | last session | earlier session | previous session | earlier chat | previous chat ',
  ],
  [' earlier conversation | previous conversation | you remember | you recall | remind me '],
  [
    ' why did | why was | why were | how did | how was | how were ',
    / (?:why|how) (?:did|was|were) (?!you |it |this |that )/,
  ],
];
const PRACTICE: Cued[] = [
  [" do we | don't we | are we ", / (?:how|why|where|what|which) (?:\S+ ){0,7}(?:do|don't|are) we /],
];
const PAST_AS_TYPED: Cued[] = [
  ['again?', /^\W*(?:what|which|where|who|how|why|\w+ \w+ again)\b/],
  ['前回|以前|前に|っけ|上次|之前|지난번|letztes mal|haben wir|la dernière fois|la última vez|в прошлый раз'],
];
const THIS_SESSION: Cued[] = [[' so far | just ']];

const GENERAL: Cued[] = [
  [
    ' explain | tell me | describe ',
    /^ (?:can you |could you |please )?(?:explain|tell me|describe) (?!why|this|that|these)/,
  ],
  [
    " what is a| what's a| what is the | what's the | what are the ",
    /^ what(?:'s| is| are) (?:an? |the best way|the difference)/,
  ],
  [' mean ', /^ what does (?:\S+ ){1,6}mean /],
  [' how do | how can | how would | how to ', /^ how (?:to|\S+ i|\S+ you) /],
  [' write | give | recommend | suggest ', /^ (?:write|give|recommend|suggest) (?:me )?an? /],
  [' difference between | in simple terms | in general '],
];
const GENERAL_AS_TYPED: Cued[] = [['とは何|とは？|とは?|の違い|什么是|的区别']];
const OURS: Cued[] = [
  [' we | our | us | here | again | this project | this repo | this app | this codebase '],
];

const REQUEST: Cued[] = [[' you ', /^ (?:please )?(?:can|could|would|will) you (?!tell|explain|remind)/]];

const OPENS_A_FOLLOW_UP =
  ' it that this these those so yes yeah yep no nope ok okay sure good great nice fine alright hm hmm ah oh sorry and but also then now ' +
  "still wait actually it's that's ";
const POINTS_BACK: Cued[] = [
  [
    " so far | above | as well | instead | go ahead | just now | never mind | did you | didn't you | didnt you ",
  ],
  [' you ', / you (?:just|said|suggested|mentioned|did|wrote|found|are|were|have|keep) /],
  [' your ', / your (?:\S+ )?(?:suggestion|recommendation|plan|change|idea|answer|fix|list)/],
  [
    ' option | step | point | item | number | address | do | fix | with ',
    / (?:option|step|point|item|number|address|do|fix|with) \d\d? /,
  ],
  [
    ' first | second | third | last | other | remaining ',
    / (?:first|second|third|last|other|remaining) (?:one|option|point|comment|file|item|change)s? /,
  ],
];
const POINTS_BACK_AS_TYPED: Cued[] = [
  [
    ' it| that| this| these| those| them| both| same| rest',
    / (?:it|that|this|these|those|them|both|same|rest)(?=\W*(?:$|[,.?!;])| (?:ones?|too|again|please|now|first|and|but|for|in|to|with|is|was|up|out|then|over)\b)/,
  ],
  ['それ|これ|その|この|上記|さっき|ここまで|这个|那个|上面|刚才'],
];

/** Matched as written: capitals are what marks these. */
const ERROR: Cued[] = [
  ['Error|Exception', /[A-Z]\w*(?:Error|Exception)\b/],
  [
    'rror|ERR|atal|FATAL|panic|FAIL',
    /\b(?:[Ee]rror|ERROR|ERR|[Ff]atal|FATAL|panic|FAIL|FAILED)(?:\[\w+\]| [A-Z]+\d+)?[:!]/,
  ],
  ['E', /\bE[A-Z]{4,}\b/],
  ['Traceback ('],
  [' at ', /^\s+at .+:\d+/m],
];

const NUMBERED = /(?:\b(?:task|issue|ticket|pr|phase|pull request) #?|(?<![\w&/])#)(\d+)\b/g;

/** The numbers of the tasks, issues and pull requests that a text names. */
export const numbersIn = (text: string): string[] =>
  /\d/.test(text) ? Array.from(lowered(text).matchAll(NUMBERED), ([, number = '']) => number) : [];

/** A prompt's own words come first; an error may stand further down. */
const READ_CHARS = { followUp: 200, question: 600, error: 2400 };

function leans(opening: string): boolean {
  const words = wordsOf(opening);
  const first = words.slice(0, words.indexOf(' ', 1) + 1);
  const isNumbered = first.length <= 4 && Number(first) > 0;
  return (
    isNumbered ||
    (first.length > 2 && OPENS_A_FOLLOW_UP.includes(first)) ||
    hasForm(words, POINTS_BACK) ||
    hasForm(opening, POINTS_BACK_AS_TYPED)
  );
}

export function intentOf(prompt: string): Intent {
  const head = lowered(prompt.slice(0, READ_CHARS.question)).trim();
  const words = wordsOf(head);
  const looksBack = hasForm(words, PAST) || hasForm(head, PAST_AS_TYPED);
  const asksForPractice = !looksBack && hasForm(words, PRACTICE);
  const asksForPast = (looksBack || asksForPractice) && !hasForm(words, THIS_SESSION);
  return {
    asksForPast,
    asksForPractice,
    asksInGeneral:
      !asksForPast && !hasForm(words, OURS) && (hasForm(words, GENERAL) || hasForm(head, GENERAL_AS_TYPED)),
    leansOnConversation: !asksForPast && leans(head.slice(0, READ_CHARS.followUp)),
    isOrder: (!head.includes('?') && !head.includes('？')) || hasForm(words, REQUEST),
    numbers: numbersIn(head),
    holdsError: hasForm(prompt.slice(0, READ_CHARS.error), ERROR),
  };
}
