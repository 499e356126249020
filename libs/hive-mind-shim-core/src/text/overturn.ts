// What a text takes back: "drop Mongo", "Postgres instead of Mongo", "Mongo is out".
import { type Cued, cuedIn, hasForm, lowered } from './cues.js';
import { fenceAfter, splitSentences } from './sentences.js';

export interface Reversal {
  sentence: string;
  /** What is given up, as it is written there. */
  thing: string;
}

const WORD = '[`"\'*]*[\\w@][\\w@/.+-]*(?:\\(\\))?[`"\'*]*';
const GOES_ON =
  'for|from|in|on|to|with|and|but|as|so|because|since|it|its|we|now|after|here|entirely|completely|altogether|any ?more|please';
/** Up to three words, which end where the clause does or goes on to something else. */
const THING = `(?:(?:the|our|that|this|all|using) )*(${WORD}(?: (?!(?:is|are|was|were) )${WORD}){0,2}?)(?=$|[^\\w ]| (?:[—–(-]|(?:${GOES_ON})\\b))`;
let thingAfter: RegExp | undefined;

const GIVES_UP =
  'drop|dropped|dropping|ditch|ditched|ditching|scrap|scrapped|scrapping|abandon|abandoned|remove|removed|removing|rip out|ripped out|' +
  'rid of|stop using|stopped using|no longer use|no longer using|no longer need|no more|away from|move off|moved off|moving off|' +
  'move from|moved from|moving from|migrate from|migrated from|migrating from|migrate off|switch from|switched from|switching from|' +
  'replace|replaced|replacing|swap|swap out|swapped|swapped out|revert|reverted|roll back|rolled back|give up on|gave up on|' +
  'giving up on|forget|forget about';

/** Words that the thing follows, and what else the sentence must say. */
const BEFORE_THING: Cued[] = [
  [GIVES_UP],
  [
    ', not|instead of|rather than',
    /^\W*(?:\w+, )?use |\b(?:let's|we|we'll|we're|now|just) (?:will |now )?us(?:e|ing) |\bgo(?:ing)? with |\b(?:switch|mov)\w* to /,
  ],
  ["n't use|not use|n't using|not using", /any ?more/],
];

/** Forms that capture the thing themselves. */
const AROUND_THING: Cued[] = [
  [
    " is out| is gone| is no longer|dropped|removed|replaced|reverted|a mistake|didn't work out",
    /([\w.-]+)\W{0,2} (?:is out\b(?! of)|is gone|is no longer|(?:is|was|has been) (?:dropped|removed|replaced|reverted|a mistake)|didn't work out)/,
  ],
  [
    'やめ|廃止|代わりに|変更|移行|切り替え',
    /([a-z][\w.-]*|[ァ-ー]{3,}) ?(?:[をは](?:やめ|廃止)|の代わりに|から.{1,20}[にへ](?:変更|移行|切り替え))/,
  ],
  ['放弃|弃用|不再', /(?:放弃|弃用|不再使?用) ?([a-z][\w.-]*)/],
];

/** What comes before a reversal that is refused, only thought of, a mere adjective, or the end of another word. */
const NOT_MEANT =
  /(?:n't|\b(?:not|never|if|whether|could|might|before|without))\b[^,.;]{0,20}$|\b(?:the|an?|for|of|when \w+) $|[\w/]$/;

const MAX_REVERSALS = 20;
const MAX_SENTENCE = 400;

function thingsIn(sentence: string, before: readonly Cued[], around: readonly Cued[]): string[] {
  const lower = lowered(sentence);
  const things: string[] = [];
  for (const [cue, pattern] of before) {
    const at = lower.indexOf(`${cue} `);
    if (at < 0 || (pattern ? !pattern.test(lower) : NOT_MEANT.test(lower.slice(0, at)))) continue;
    thingAfter ??= new RegExp(THING, 'y');
    thingAfter.lastIndex = at + cue.length + 1;
    things.push(thingAfter.exec(sentence)?.[1] ?? '');
  }
  for (const [cue, pattern] of around) {
    const match = lower.includes(cue) && pattern?.exec(lower);
    if (match && !NOT_MEANT.test(lower.slice(0, match.index))) things.push(match[1] ?? '');
  }
  return [...new Set(things)].filter(Boolean);
}

export function reversalsIn(text: string): Reversal[] {
  const lower = lowered(text);
  const [before, around] = [cuedIn(lower, BEFORE_THING), cuedIn(lower, AROUND_THING)];
  const cues = [...before, ...around].map(([cue]) => cue);
  const found: Reversal[] = [];
  let fence = '';
  for (const line of cues.length > 0 ? text.split('\n') : []) {
    fence = fenceAfter(fence, line.trim());
    const low = lowered(line);
    if (fence || found.length >= MAX_REVERSALS || !cues.some((cue) => low.includes(cue))) continue;
    for (const sentence of splitSentences(line).filter((one) => !one.endsWith('?') && !one.endsWith('？')))
      found.push(
        ...thingsIn(sentence.slice(0, MAX_SENTENCE), before, around).map((thing) => ({ sentence, thing })),
      );
  }
  return found;
}

const TAKES_BACK: Cued[] = [
  [
    'scrap|scratch|forget|revert|undo|cancel',
    /\b(?:scrap|scratch|forget|revert|undo|cancel) (?:all of )?(?:that|it|this)\b(?! \w+ing)/,
  ],
  ['on second thought|changed my mind|changed our mind|change of plan|やっぱり|元に戻'],
  ["instead|go with|switch to|go back to|stick with|let's use", /^\W*(?:actually|no|wait)\b[^?]*$/],
];

/** Whether a prompt takes back what came just before it, without naming it. */
export const takesBack = (prompt: string): boolean =>
  hasForm(lowered(prompt.slice(0, MAX_SENTENCE)), TAKES_BACK);
