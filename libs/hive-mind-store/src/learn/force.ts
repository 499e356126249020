// How strongly the form of a clause tells someone how to work, whatever it is about.
import {
  ALWAYS,
  ASKING,
  CHORES,
  CRAFT,
  LEAD_INS,
  MANNER,
  NO_VERBS,
  PROCESS,
  RUNNING,
  TROUBLE,
  WHEN,
  WHENEVER,
  WORK_VERBS,
} from './lexicon.js';
import {
  after,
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

/** `rule` is one by its form alone. The weaker a form is, the more other signs it needs. */
export const FORCE = { rule: 4, habit: 3, stance: 2, order: 1, chore: 0.25, none: 0 };

/** After "we" these tell how things stand, and not how they are done. */
const STATES =
  'get|need|want|can|cant|could|would|might|may|still|already|now|currently|hit|lose|pay|think|hope|wont|didnt|havent|lost|left|broke|spoke|met|kept|began|forgot|chose';

const NOT_GENERIC =
  'the|this|that|these|those|it|its|they|i|you|we|he|she|there|here|my|your|his|her|their|some|both|one|something|what|which|because|since|as';

export const BANS =
  'banned|forbidden|prohibited|off limits|off-limits|not allowed|not permitted|not acceptable|not an acceptable|unacceptable|not ok|not okay|' +
  'a no go|a no-go|a no-no|never ok|never okay|never acceptable|never allowed|never the|never an option|never to be|not to be|reserved for|mandatory|not welcome|' +
  'read only|read-only|immutable|frozen|bad form|bad practice|a last resort|a must|discouraged|out of bounds|hands off|append only|append-only';

const PLACING =
  'go in|goes in|live|lives|go into|goes into|go under|goes under|go through|goes through|go via|goes via|go to|goes to|go next|go at|go on|goes on|' +
  'belong|belongs|sit next|sit in|sits in|come from|comes from|stay|stays|ship in|happen in|happens in|run through|run in';

const DUTIES =
  'must|need|needs|has to|have to|get|gets|require|requires|comes with|come with|start with|starts with|end with|ends with|follow|follows|never go|never goes|doesnt get|dont get';
const NORMS = 'should|always|never|only|use|uses|take|takes|keep|keeps|return|returns|is|are';

const QUALIFIERS = `${ALWAYS}|dont|only`;
const ABSOLUTES = `${ALWAYS}|only|exclusively|no longer`;
const PRACTICES = `${WORK_VERBS}|like`;
const NO_SUBJECTS = `${WHEN}|${WHENEVER}|always|never`;
const MANNERS = `${MANNER}|less|fewer`;
const GENERAL_VERBS = `${WORK_VERBS}|dont|always|never`;
const AFTER_A_NOUN = `are|should|go|use|start|have|${DUTIES}|${PLACING}`;

const isInflected = (word: string): boolean =>
  (word.endsWith('s') && !word.endsWith('ss')) ||
  (word.endsWith('ed') && !word.endsWith('eed')) ||
  (word.endsWith('ing') && word.length > 5);

export const isBaseVerb = (word = ''): boolean =>
  isOneOf(word, WORK_VERBS) || (word >= 'a' && word < '{' && !isOneOf(word, NO_VERBS) && !isInflected(word));

export const isPlural = (word: string): boolean =>
  word.length > 2 &&
  word.endsWith('s') &&
  !isOneOf(word.slice(-2), 'ss|us') &&
  !isOneOf(word, 'this|its|has|was|does|always|yes|lets|needs|goes|gets|uses|means|thanks');

export const isAboutWork = (words: Words): boolean => holdsWord(words, CRAFT) || holdsWord(words, PROCESS);

const first = (words: Words | undefined): string | undefined =>
  words?.slice(1, words.indexOf(' ', 1)) || undefined;

const pastFirst = (words: Words): Words => words.slice(words.indexOf(' ', 1));

function forceOfOrder(clause: Words): number {
  const order = past(clause, ASKING);
  // "You always forget" and "you never answered" are complaints.
  const isRemark = opensWith(clause, 'you always|you never|you keep|you dont|you do');
  const absolute = first(after(order, ALWAYS));
  // These are mostly said of the function that is being written.
  if (isOneOf(absolute, 'return|throw|raise')) return FORCE.stance;
  if (absolute && !isRemark) return isBaseVerb(absolute) ? FORCE.rule : FORCE.none;
  if (
    opensWith(
      clause,
      'you are not allowed|you are not to|under no circumstance|you are never|you may not|you may never|you dont get to|under no circumstances|on no account',
    )
  )
    return FORCE.rule;
  if (opensWith(clause, 'you never need|you dont ever|you dont need to ask|you can always'))
    return FORCE.habit;
  if (
    opensWith(
      clause,
      'you dont need|you dont have to|no need to|there is no need to|you can|you may|feel free to',
    )
  )
    return FORCE.order;
  if (isRemark) return FORCE.none;
  if (first(after(order, 'stop|stopped|quit|cut out|knock off'))?.endsWith('ing'))
    return opensWith(order, 'stop working') ? FORCE.order : FORCE.habit;
  if (opensWith(order, 'enough with|stop with|quit with|cut it out with|lay off|prefer|favor|err on'))
    return FORCE.habit;
  if (
    opensWith(
      order,
      'dont worry|dont know|dont think|dont see|dont understand|dont care|no idea|no problem|no worries|no luck|no errors|no change|no difference|no need|not sure',
    )
  )
    return FORCE.none;
  if (opensWith(order, 'no') && holds(order, 'needed|either|at all|found|happens|shown|was|were'))
    return FORCE.none;
  if (opensWith(order, 'no') && isOneOf(tokensOf(order)[2], 'this|that|it|the')) return FORCE.none;
  if (opensWith(clause, 'its better not|it is better not|better not')) return FORCE.stance;
  if (opensWith(order, 'dont forget|be using')) return FORCE.order;
  if (
    opensWith(
      order,
      'hard no on|dont|didnt|avoid|stick to|stick with|stay away|steer clear|refrain|no|only use|default to|lose|ban',
    )
  )
    return tokensOf(order).length > 1 ? FORCE.stance : FORCE.none;
  if (order !== clause && opensWith(order, 'not'))
    return opensWith(order, 'not be') ? FORCE.order : FORCE.stance;
  const verb = first(past(order, 'only|at least'));
  if (opensWith(clause, 'lets') && !opensWith(order, 'use|keep|stick')) return FORCE.none;
  if (isOneOf(verb, CHORES)) return FORCE.chore;
  return isOneOf(verb, WORK_VERBS) || (order !== clause && !opensWith(clause, 'you') && isBaseVerb(verb))
    ? FORCE.order
    : FORCE.none;
}

/** Developers say "we" for their program too, and then speak of one place in it or of what is amiss. */
function tellsOfTheCode(predicate: Words): boolean {
  const done = past(predicate, QUALIFIERS);
  if (done === predicate && holds(pastFirst(done), TROUBLE)) return true;
  return (
    opensWith(done, RUNNING) && holds(done, 'the|it|this|that|them|when|up') && !holds(done, 'ever|any|every')
  );
}

function forceOfPractice(clause: Words): number {
  const we = after(clause, 'we|our team|the team|this team|everyone|everybody');
  if (we === undefined)
    return opensWith(clause, 'nobody|no one|nothing') && !holds(clause, 'happens|works|shows|ever')
      ? FORCE.stance
      : FORCE.none;
  const rest = past(we, 'should|must|will|need to|have to|want to|all|just|also|generally|usually');
  if (!opensWith(we, 'should|must') && tellsOfTheCode(rest)) return FORCE.none;
  const absolute = first(after(rest, ABSOLUTES));
  if (absolute && (!isBaseVerb(absolute) || isOneOf(absolute, 'need|want|get'))) return FORCE.none;
  if (absolute) return opensWith(rest, ALWAYS) ? FORCE.rule : FORCE.habit;
  const denied = first(after(rest, 'dont|doesnt|not'));
  if (denied)
    return isBaseVerb(denied) && !isOneOf(denied, 'need|want|get|care|really|even|actually|currently|support')
      ? opensWith(we, 'should')
        ? FORCE.stance
        : FORCE.habit
      : FORCE.none;
  if (
    opensWith(
      rest,
      'are on|are a|are an|moved off|moved to|moved away|switched to|have moved|have switched|dropped|stopped|have standardized|standardized',
    )
  )
    return FORCE.stance;
  if (opensWith(rest, 'be using') && holds(rest, 'ever|wherever')) return FORCE.habit;
  if (opensWith(rest, 'are') && holds(rest, 'only')) return FORCE.habit;
  // "We should add" is a plan for now, and "we add" a practice.
  const verb = first(rest) ?? '';
  const isWork = holdsWord(` ${verb} `, PRACTICES) || (isBaseVerb(verb) && isAboutWork(rest));
  if (isOneOf(verb, STATES) || !isWork) return FORCE.none;
  return opensWith(we, 'should|must|will|need to|have to|want to') ? FORCE.chore : FORCE.stance;
}

function forceOfWish(clause: Words): number {
  if (opensWith(clause, 'not a fan')) return FORCE.stance;
  const wish = past(after(clause, 'i') ?? ' ', 'really|strongly|much|generally|usually|just');
  if (opensWith(wish, 'always want|never want|dont ever want|always expect|always prefer|only ever want'))
    return FORCE.rule;
  if (opensWith(wish, 'prefer|hate|cant stand|dislike|would rather|would much rather'))
    return FORCE.stance + 0.25;
  if (
    opensWith(
      wish,
      'only want|like|dont like|dont want|expect|would prefer|am not a fan|dont do|dont allow|dont accept',
    )
  )
    return FORCE.stance;
  return opensWith(wish, 'want|would like|need|use') ? FORCE.order : FORCE.none;
}

/** A statement about a whole kind of thing: "migrations are immutable", "each PR needs a ticket". */
function forceOfNorm(clause: Words): number {
  if (holds(clause, BANS) && holds(clause, 'is|are') && !holds(clause, 'error|why'))
    return opensWith(clause, 'the|it|this|that') ? FORCE.habit : FORCE.rule;
  const tokens = tokensOf(clause);
  const [subject] = tokens;
  if (tokens.length < 2 || opensWith(clause, NO_SUBJECTS)) return FORCE.none;
  const opening = ` ${tokens.slice(1, 8).join(' ')} `;
  if (
    holds(
      opening,
      'was|were|did|didnt|will|would|could|failing|fails|fail|broken|flaky|still|missing|wrong|now',
    )
  )
    return FORCE.none;
  const isAbsolute = holds(
    opening,
    'must always|should always|must never|should never|are always|are never|always get|always go',
  );
  if (isOneOf(subject, NOT_GENERIC)) {
    if (opensWith(clause, 'this repo|this project|this codebase') && holds(opening, 'is|uses|follows'))
      return FORCE.order;
    if (
      opensWith(clause, 'this is a|it is|its') &&
      holds(clause, 'only|here|workspace|project|repo|codebase|shop')
    )
      return FORCE.order;
    return isAbsolute ? FORCE.stance : FORCE.none;
  }
  if (isAbsolute) return FORCE.stance + 0.5;
  const isKind =
    isOneOf(subject, 'every|each|all|any|anything|everything|new|only') ||
    tokens.slice(0, 3).some(isPlural) ||
    holds(opening, 'code|logic|state|data|access');
  if (holds(opening, PLACING) || (endsWith(clause, 'only') && tokens.length < 6)) return FORCE.stance;
  if (holds(opening, DUTIES)) return isKind ? FORCE.stance : FORCE.order;
  if (holds(opening, 'is never|is always|is only for|are only for|is for')) return FORCE.stance;
  // "Tests are failing" tells of now.
  if (opening.includes('ing ') && / (?:is|are) (?:not )?\w+ing /.test(opening)) return FORCE.none;
  // "Small commits" and "less preamble" ask for a manner, with no verb.
  if (opensWith(clause, MANNERS)) return FORCE.order;
  if (holds(opening, NORMS)) return isKind ? FORCE.order + 0.5 : FORCE.order;
  // "Containers run as non-root" and "every migration ships with": a kind of thing, and what it does.
  const isEach = isOneOf(subject, 'every|each|anything|everything');
  const isGeneral = tokens
    .slice(1, 4)
    .some((word, i) =>
      isEach
        ? isPlural(word)
        : isPlural(tokens[i] ?? '') && isOneOf(word, GENERAL_VERBS) && !isOneOf(word, 'pass|work|look|show'),
    );
  if (
    (isGeneral && tokens.length > 2) ||
    holds(opening, 'for all|for any|for anything|for everything|for every|in all|in every|in any|per')
  )
    return FORCE.order + 0.5;
  return holds(opening, 'not|over|instead of|everywhere|by default') && !holds(opening, 'doesnt|dont')
    ? FORCE.order
    : FORCE.none;
}

export const forceOf = remembering((whole): number => {
  const clause = past(whole, LEAD_INS);
  const said = Math.max(forceOfOrder(clause), forceOfPractice(clause), forceOfWish(clause));
  // "Commit messages are" opens with a word that could be an order.
  const mayBeNoun =
    said <= FORCE.order && isPlural(tokensOf(clause)[1] ?? '') && isOneOf(tokensOf(clause)[2], AFTER_A_NOUN);
  return said === FORCE.none || mayBeNoun ? forceOfNorm(clause) : said;
});
