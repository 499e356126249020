// Words that take a rule back.
import { containsAny } from '@waggle/hive-mind-shim-core/internal';
import { LEAD_INS } from './lexicon.js';
import {
  after,
  clausesOf,
  holds,
  opensWith,
  past,
  tokensOf,
  toWords,
  without,
  type Words,
} from './phrases.js';
import { isPassing } from './passing.js';

export interface Withdrawal {
  /** What the rule is about. Empty for "forget that rule", which means the last one. */
  topic: string;
  /** The same words could be about a file or a linter's rule, or be meant for the moment. */
  doubtful: boolean;
  /** "The rules about", and so every one that matches. */
  all: boolean;
  /** "You can squash again" lifts only a ban, and "no need to squash any more" only a duty. */
  lifts?: 'ban' | 'duty';
}

const CUES = 'rule|said|told|instruction|longer|anymore|any more|again| now|convention|preference';
const ASKING = `${LEAD_INS}|you can|can you|could you|lets|we can|i want you to|i am|we are|i`;
const FORGET =
  'forget about|forget|scrap|scratch|disregard|ignore|withdraw|withdrawing|retract|revoke|rescind|cancel|never mind|nevermind|take back|drop|dropping|ditch|lift|lifting|retire|stop following';
const DELETE = 'remove|delete|get rid of|kill|undo';
const RULE = 'rule|rules|instruction|instructions|convention|preference';
const WHAT_I_SAID = 'what i said|what i told you|everything i said';
const ABOUT = 'earlier|before|about|on|regarding|against|that says|saying|that|to|for|of|re|where';
const IS_OVER =
  'no longer applies|no longer holds|no longer stands|doesnt apply anymore|does not apply anymore|is gone|is dead|is obsolete|is over|is lifted|is cancelled|is canceled|is withdrawn|is outdated|is no longer needed|is no longer valid|can go';
const OTHER_RULES =
  'eslint|lint|linter|stylelint|ruff|firewall|css|validation|rewrite|redirect|routing|ingress|iptables|makefile|config|file|alert';

function ruleNamed(phrase: Words): Pick<Withdrawal, 'topic' | 'all'> | undefined {
  const said = after(phrase, WHAT_I_SAID);
  if (said !== undefined) return said.trim() ? { topic: past(said, ABOUT), all: true } : undefined;
  const tokens = tokensOf(
    past(phrase, 'the|that|this|my|our|those|these|all|old|earlier|last|previous|whole'),
  );
  const at = tokens.findIndex((word) => holds(` ${word} `, RULE));
  if (at < 0 || at > 5) return undefined;
  const topic = ` ${tokens.slice(0, at).join(' ')}${past(` ${tokens.slice(at + 1).join(' ')} `, `i gave you|i set|${ABOUT}`)}`;
  return { topic, all: tokens[at]?.endsWith('s') === true };
}

function withdrawalOf(clause: Words): Withdrawal | undefined {
  const order = past(clause, ASKING);
  const [forgotten, deleted] = [after(order, FORGET), after(order, DELETE)];
  const isOver = holds(clause, IS_OVER) ? without(order, IS_OVER) : undefined;
  const named = ruleNamed(forgotten ?? deleted ?? isOver ?? ' ');
  if (named) {
    const isAnothers =
      holds(clause.split(' about ')[0] + ' ', OTHER_RULES) || holds(clause, 'from the|in the config');
    return isAnothers
      ? undefined
      : { ...named, doubtful: deleted !== undefined && !holds(clause, 'about|my|memory') };
  }
  const plain = past(clause, LEAD_INS);
  const duty =
    after(plain, 'you no longer need to|you no longer have to|we no longer need to|we no longer have to') ??
    (holds(clause, 'anymore')
      ? after(plain, 'you dont need to|you dont have to|we dont need to|we dont have to|no need to')
      : undefined);
  if (duty) return { topic: duty, doubtful: false, all: false, lifts: 'duty' };
  const ban = after(
    plain,
    'you can|you may|you are allowed to|it is fine to|it is ok to|it is okay to|its fine to|its ok to|feel free to',
  );
  if (!ban || opensWith(ban, 'try|stop|continue|go')) return undefined;
  // "You can push now" is leave for this once.
  return holds(ban, 'again|from now on')
    ? { topic: ban, doubtful: !holds(ban, 'from now on'), all: false, lifts: 'ban' }
    : undefined;
}

export function withdrawalIn(sentence: string): Withdrawal | undefined {
  if (!containsAny(sentence.toLowerCase(), CUES)) return undefined;
  const words = toWords(sentence.replace(/["`“”]/g, ''));
  const [found] = clausesOf(words).flatMap((clause) => withdrawalOf(clause) ?? []);
  const isAsked = opensWith(past(words, LEAD_INS), 'can you|could you');
  const statement = without(words, 'can you|could you|that says');
  return found && !isPassing(isAsked ? '' : sentence, statement) ? found : undefined;
}
