import { gist } from '@waggle/hive-mind-shim-core/internal';
import { sentencesOf } from './wording.js';

const gistOf = (sentence: string): string[] => gist(sentence.replace(/^(?:[-+#>\s]|\d+[.)])+|\*/g, ''));

/** An imported note can open with the heading that it stood under in that file. */
function withoutHeading(lower: string, note: string): string {
  const [heading = '', ...rest] = note.split(': ');
  const isLead = [`# ${heading}\n`, `${heading}:\n`].some((line) => lower.includes(line.toLowerCase()));
  return isLead && rest.length > 0 ? rest.join(': ') : note;
}

/** Whether a rules file says all that a note does. Any other word in its sentence could reverse it. */
export function isStatedIn(file: string, note: string): boolean {
  // A sentence can be wrapped over several lines.
  const lower = file.toLowerCase().replaceAll('\r', '').replaceAll('**', '');
  const lines = lower
    .replace(/(?<=[a-z,`])\n *(?=[a-z`])/g, ' ')
    .split('\n')
    .concat(lower.split('\n'));
  return sentencesOf(withoutHeading(lower, note)).every((sentence) => {
    const words = gistOf(sentence);
    const longest = words.reduce((a, b) => (b.length > a.length && b !== 'never' ? b : a), '');
    return lines
      .filter((line) => line.includes(longest))
      .flatMap((line) => sentencesOf(line))
      .some((other) => gistOf(other).join(' ') === words.join(' '));
  });
}
