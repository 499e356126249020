import { containedIn, literalsOf } from './literals.js';

/**
 * Literal cues, parted by `|`, and a pattern that must then match too. Compiling a pattern costs a hook more than
 * running it, so one is tried only on text that has a cue. They are matched as written, most often in `lowered` text.
 */
export type Cued = readonly [cues: string, pattern?: RegExp];

// An import asks for the same few lists again and again.
const allCues = new Map<readonly Cued[], string>();

/** The cues that a text has, each with its pattern. */
export function cuedIn(text: string, forms: readonly Cued[]): Cued[] {
  let all = allCues.get(forms);
  if (all === undefined) allCues.set(forms, (all = forms.map((form) => form[0]).join('|')));
  const present = containedIn(text, all);
  if (present.length === 0) return [];
  return forms.flatMap(([cues, pattern]) =>
    present.some((cue) => cues.includes(cue))
      ? literalsOf(cues).flatMap((cue): Cued[] => (present.includes(cue) ? [[cue, pattern]] : []))
      : [],
  );
}

/** The test for these forms on the parts of one text, which is searched for the cues once. */
export function testFor(whole: string, forms: readonly Cued[]): (part: string) => boolean {
  const present = cuedIn(whole, forms);
  return (part) => present.some(([cue, pattern]) => part.includes(cue) && (pattern?.test(part) ?? true));
}

export const hasForm = (text: string, forms: readonly Cued[]): boolean => testFor(text, forms)(text);

/** A text as the forms expect it. */
export const lowered = (text: string): string => text.toLowerCase().replaceAll('’', "'");
