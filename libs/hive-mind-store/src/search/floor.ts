// Whether a turn shares enough with a prompt to be given unasked.
import type { Intent } from './intent.js';
import type { Postings, QueryTerm } from './postings.js';
import { isProcessTerm, isTidyingTerm } from './vocabulary.js';
import { FLOOR, MEANING, TELLING } from './weights.js';

const MAX_UNKNOWN_WORDS = 2;
/** A prompt of this many words holds a stray name twice as often as the shortest. */
const WORDS_FOR_A_STRAY_NAME = 15;
/** "Commit and push", once it has been asked for so often, is a chore and no topic. */
const CHORE_FRAMES = 5;
const CHORE_WORDS = 3;

/** The query's terms that a frame shares, as bits. */
export interface Shared {
  /** Those that stand close together in it, or in the frames on either side. */
  near: number;
  /** Those that it comes back to, or has side by side as the query does. */
  stressed: number;
}

export interface Floor {
  /** What they are worth as a sign of one topic. */
  evidenceOf(shared: Shared): number;
  needed: number;
  /** With search by meaning: the similarity that is enough without any word. */
  nearEnough?: number;
}

function worthOf({ term, telling, share, partOf }: QueryTerm, frames: number): number {
  const oneIn = (frames + FLOOR.priorFrames) / Math.max(1, share * frames);
  return (
    telling *
    Math.min(1, Math.log(oneIn) / Math.log(FLOOR.rareOneIn)) *
    (partOf ? FLOOR.part : 1) *
    (isProcessTerm(term) ? FLOOR.process : 1)
  );
}

/** A prompt about something that memory has never met matches only by its other words. */
function doubtOf({ terms, frames }: Postings, intent: Intent): number {
  const unknown = terms.filter(
    ({ share, partOf, telling }) => share === 0 && !partOf && telling > TELLING.generic,
  );
  const rare = unknown.filter(({ telling }) => telling === TELLING.rare).length;
  const stray = 1 + terms.length / WORDS_FOR_A_STRAY_NAME;
  const strange =
    (unknown.some(({ isName }) => isName) ? FLOOR.unknownName / stray : 0) +
    FLOOR.unknownWord * Math.min(rare, MAX_UNKNOWN_WORDS);
  // A small store has met few words, and an error's text always has some that are new.
  // Nor is a new word a surprise where even the prompt's ordinary words are new.
  const ordinary = terms.filter(({ telling, isName }) => telling < TELLING.rare && !isName);
  const met = ordinary.filter(({ share }) => share > 0).length / ordinary.length;
  const surprise = intent.holdsError
    ? 0
    : (frames / (frames + FLOOR.wellReadFrames)) * (ordinary.length > 0 ? met : 1);
  return surprise * strange + (intent.asksInGeneral ? FLOOR.general : 0);
}

/** A long prompt is near to any long text, and so is judged by its words alone. */
function nearEnoughFor(postings: Postings, intent: Intent): number | undefined {
  const usual = Math.min(
    MEANING.clears,
    MEANING.clearsWhenEmpty + MEANING.perTenfold * Math.log10(postings.frames + 1),
  );
  return postings.terms.length > MEANING.mostWords || intent.leansOnConversation
    ? undefined
    : usual + MEANING.perDoubt * doubtOf(postings, intent);
}

/** How much of each term is new to the conversation. */
function newness({ masks }: Postings, conversation: readonly number[]): (term: QueryTerm) => number {
  let [once, twice] = [0, 0];
  for (const mask of Array.from(new Set(conversation), (id) => masks.get(id) ?? 0))
    [once, twice] = [once | mask, twice | (once & mask)];
  return ({ bit }) => (twice & bit ? 0 : once & bit ? FLOOR.mentioned : 1);
}

/** Words that name no topic: "fix the bug", or "commit and push" when it has been asked for many times. */
function isRoutine({ terms, frames }: Postings): boolean {
  const isChore = ({ telling, share }: QueryTerm): boolean =>
    telling < TELLING.common && (share === 0 || share * frames > CHORE_FRAMES);
  return (
    terms.every(({ telling }) => telling <= TELLING.generic) ||
    (terms.length <= CHORE_WORDS && terms.every(isChore))
  );
}

/** "Fix the typo in the readme", with no word of a topic. */
const isTidying = ({ terms }: Postings): boolean =>
  terms.some(({ term }) => isTidyingTerm(term)) &&
  terms.every(({ term, telling }) => telling <= TELLING.everyday || isTidyingTerm(term));

/**
 * It is no raw score. It asks how telling the shared words are, and for more from a larger store, a longer prompt and
 * a running session, where only words that are new to the conversation count.
 */
export function floorFor(postings: Postings, intent: Intent, conversation?: readonly number[]): Floor {
  const { terms, frames } = postings;
  const { asksForPast, asksForPractice, asksInGeneral, holdsError, leansOnConversation, isOrder } = intent;
  const isUnasked = conversation !== undefined && (!asksForPast || asksForPractice) && !holdsError;
  const isNew = newness(postings, isUnasked ? conversation : []);
  const worths = new Map(terms.map((term) => [term, worthOf(term, frames)]));
  const sum = (part: (term: QueryTerm) => number): number =>
    terms.reduce((all, term) => all + part(term) * (worths.get(term) ?? 0), 0);
  const [whole, known] = [sum(() => 1), sum(({ share }) => Number(share > 0))];
  function evidenceOf({ near, stressed }: Shared): number {
    const [one, another] = terms.filter(({ bit, telling }) => near & bit && telling > TELLING.generic);
    const isChance = !one || (!another && one.isUnrated && one.telling < FLOOR.alone * whole);
    if (isChance && !asksForPast) return 0;
    return sum((term) => (near & term.bit ? isNew(term) * (stressed & term.bit ? FLOOR.stressed : 1) : 0));
  }

  const usual = Math.max(
    FLOOR.least + FLOOR.perTenfold * Math.log10(Math.min(frames, FLOOR.largeStore) + 1),
    FLOOR.ofPrompt * known,
  );
  const asked = usual * (asksForPast ? FLOOR.past : 1) + doubtOf(postings, intent);
  const forShort = asksInGeneral ? Infinity : Math.max(FLOOR.leastOfShortPrompt, FLOOR.ofShortPrompt * whole);
  const newNames = terms.filter(
    (term) =>
      term.isIdentifier && term.share > 0 && (worths.get(term) ?? 0) * isNew(term) >= FLOOR.rareIdentifier,
  );
  const isUpkeep =
    terms.some(({ term }) => isProcessTerm(term)) &&
    sum(({ term, telling }) => Number(telling > TELLING.everyday && !isProcessTerm(term))) <
      FLOOR.besideProcess;
  const never = { evidenceOf, needed: Infinity };
  if (
    ((isRoutine(postings) || ((isUpkeep || isTidying(postings)) && isOrder && !holdsError)) &&
      !asksForPast) ||
    (leansOnConversation && whole < FLOOR.ownTopic && newNames.length === 0)
  )
    return never;
  const needed = Math.min(asked, forShort);
  if (!isUnasked) return { evidenceOf, needed, nearEnough: nearEnoughFor(postings, intent) };
  // It is the name that opens a running session to memory, so a turn without it has no claim.
  if (newNames.length > 0)
    return {
      needed,
      evidenceOf: (shared) => (newNames.some(({ bit }) => shared.near & bit) ? evidenceOf(shared) : 0),
    };
  if (leansOnConversation || sum(isNew) < FLOOR.newTopic * whole) return never;
  if (asksForPast) return { evidenceOf, needed };
  return { evidenceOf, needed: Math.max(asked * FLOOR.midSession, FLOOR.ofMidPrompt * known) };
}
