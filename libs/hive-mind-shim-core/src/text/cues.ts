import { containedIn } from './literals.js';

/**
 * Literal cues, parted by `|`, and a pattern that must then match too. Compiling a pattern costs a hook more than
 * running it, so one is tried only on text that has a cue. They are matched as written, most often in `lowered` text.
 */
export type Cued = readonly [cues: string, pattern?: RegExp];

const listOf = (forms: readonly Cued[]): { cues: string; singles: Cued[] } => ({
  cues: forms.map(([cues]) => cues).join('|'),
  singles: forms.flatMap(([cues, pattern]) => cues.split('|').map((cue): Cued => [cue, pattern])),
});

// An import asks for the same few lists again and again.
const lists = new Map<readonly Cued[], ReturnType<typeof listOf>>();

/** The cues that a text has, each with its pattern. */
export function cuedIn(text: string, forms: readonly Cued[]): Cued[] {
  let list = lists.get(forms);
  if (!list) lists.set(forms, (list = listOf(forms)));
  const present = containedIn(text, list.cues);
  return present.length === 0 ? [] : list.singles.filter((form) => present.includes(form[0]));
}

/** The test for these forms on the parts of one text, which is searched for the cues once. */
export function testFor(whole: string, forms: readonly Cued[]): (part: string) => boolean {
  const present = cuedIn(whole, forms);
  return (part) => present.some(([cue, pattern]) => part.includes(cue) && (pattern?.test(part) ?? true));
}

export const hasForm = (text: string, forms: readonly Cued[]): boolean => testFor(text, forms)(text);

/** A text as the forms expect it. */
export const lowered = (text: string): string => text.toLowerCase().replaceAll('’', "'");
