// Which of the ranked frames a prompt is given.
import type { Frame } from '@waggle/hive-mind-shim-core';
import { queryTerms } from '@waggle/hive-mind-shim-core/internal';
import type { Scope } from '../db/origins.js';
import { neighboursOf } from '../db/read.js';
import type { Store } from '../db/store.js';
import { isFiller } from './filler.js';
import { floorFor } from './floor.js';
import { intentOf, numbersIn } from './intent.js';
import { type QueryTerm, termsIn } from './postings.js';
import { type Hit, isWithin, lookUp, rankFrames } from './rank.js';
import { withLinksAsNumbers } from './topic.js';
import { FLOOR, TELLING } from './weights.js';

/** Counting a longer prompt's words takes time, and it nearly always has more than a query. */
const LONGEST_ECHO = 1000;

export interface Relevant {
  frame: Frame;
  score: number;
  /** Why, for people. */
  reason: string;
}

/** For a prompt that names a task by its number: what is left of a turn that lacks it, and nothing of one that names another. */
function numberFit(
  numbers: readonly string[],
  ranked: readonly Hit[],
  terms: readonly QueryTerm[],
): (hit: Hit) => number {
  const bits = terms.reduce((all, { term, bit }) => (numbers.includes(term) ? all | bit : all), 0);
  const turnOf = ({ frame }: Hit): string => frame.parent ?? frame.uid;
  const named = new Set(
    bits === 0
      ? []
      : ranked.filter(({ frame }) => numbersIn(withLinksAsNumbers(frame.content)).length > 0).map(turnOf),
  );
  return (hit) => {
    const holds = bits === 0 || hit.near & bits || hit.matched.some((term) => numbers.includes(term));
    return holds ? 1 : named.has(turnOf(hit)) ? 0 : FLOOR.unnumbered;
  };
}

/** The frames that clear the floor, and those near the best one that bear on it, best first. */
export function relevantTo(
  store: Store,
  prompt: string,
  options: Scope & { exclude: readonly number[]; conversation?: readonly number[] },
): { relevant: Relevant[]; terms: QueryTerm[] } {
  const lookup = lookUp(store, prompt, { ...options, limit: 0 });
  const { postings, period } = lookup;
  const [{ terms }, intent] = [postings, intentOf(prompt)];
  const { evidenceOf, needed, nearEnough = Infinity } = floorFor(postings, intent, options.conversation);
  const asksOnlyWhen =
    period &&
    prompt.includes('?') &&
    terms.every(({ term, telling }) => telling < TELLING.rare || period.phrase.includes(term));
  if (needed === Infinity && !asksOnlyWhen) return { relevant: [], terms };
  const ranked = rankFrames(store, lookup);
  const fitOf = numberFit(intent.numbers, ranked, terms);
  const judged = ranked.map((hit) => {
    const inPeriod = isWithin(hit.frame.created_at, period);
    const isDue = Boolean(asksOnlyWhen) && inPeriod;
    const [evidence, isNear] = [
      evidenceOf(hit) * fitOf(hit),
      (hit.similarity ?? 0) * fitOf(hit) >= nearEnough,
    ];
    return { ...hit, inPeriod, isDue, isNear, evidence, clears: isDue || isNear || evidence >= needed };
  });
  const best = judged.find(({ clears }) => clears);
  if (!best) return { relevant: [], terms };

  const partnerOf = ({ uid, parent }: Frame): (typeof judged)[number] | undefined =>
    judged.find(({ frame }) => frame.kind !== 'note' && (frame.uid === parent || frame.parent === uid));
  /** A frame with none of the words is given only as the other half of a turn, or as the outcome of a "yes, do it". */
  function followsOn(frame: Frame): boolean {
    if (partnerOf(frame)?.matched.length) return true;
    const [asked, earlier] = frame.kind === 'reply' ? neighboursOf(store, frame, 2).before : [];
    return (
      asked !== undefined &&
      isFiller(asked.content) &&
      judged.some((hit) => hit.clears && hit.frame.id === earlier?.id)
    );
  }

  /** An old prompt that says what this one does, or a question whose answer names the topic itself. */
  function addsNothing(frame: Frame, matched: readonly string[]): boolean {
    const isEcho =
      frame.content.length <= Math.min(2 * prompt.length, LONGEST_ECHO) &&
      queryTerms(frame.content).length <= matched.length;
    return isEcho || (/[?？]$/.test(frame.content) && Boolean(partnerOf(frame)?.matched.length));
  }

  const relevant = judged.flatMap(
    ({ frame, score, matched, near, evidence, clears, inPeriod, isDue, isNear }) => {
      const isBesideBest = frame.session !== null && frame.session === best.frame.session;
      const isStrong = score >= FLOOR.ofBest * best.score && (clears || evidence >= FLOOR.further * needed);
      if (!isBesideBest && !isStrong) return [];
      const hasOwnWords = terms.some(
        ({ term, telling }) => matched.includes(term) && (clears || telling > TELLING.generic),
      );
      if (!hasOwnWords && !isDue && !isNear && !followsOn(frame)) return [];
      if (frame.kind === 'prompt' && addsNothing(frame, matched)) return [];
      const own = new Set(terms.flatMap(({ term, typed }) => (matched.includes(term) ? typed : [])));
      const nearby = new Set(termsIn(near, postings).flatMap(({ typed }) => (own.has(typed) ? [] : typed)));
      const why = [
        own.size > 0 && `matches ${[...own].join(', ')}`,
        nearby.size > 0 && `the turns around it have ${[...nearby].join(', ')}`,
        isNear && 'near in meaning',
        inPeriod && `from ${period?.phrase}`,
        !clears && isBesideBest && `beside #${best.frame.id}`,
      ];
      return { frame, score, reason: why.filter(Boolean).join('; ') };
    },
  );
  return { relevant, terms };
}
