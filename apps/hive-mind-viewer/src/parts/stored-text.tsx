import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

/** At most 420 characters or 6 lines, from a little before `from`. */
function excerpt(text: string, from: number): string {
  const lead = text.slice(0, Math.max(from, 0));
  const isNearStart = lead.length < 200 && lead.split('\n').length < 6;
  const rest = isNearStart ? text : (/(?<=\s).{0,80}$/u.exec(lead.slice(-100))?.[0] ?? '') + text.slice(from);
  const shown = [...rest.slice(0, 900)].slice(0, 420).join('').split('\n').slice(0, 6).join('\n');
  return `${rest.length < text.length ? '… ' : ''}${shown.length < rest.length ? `${shown.trimEnd()} …` : shown}`;
}

/** Search finds other forms of a word too, so an English ending is left open. */
function patternFor(query: string): RegExp | undefined {
  const words = query
    .match(/[\p{L}\p{M}\p{N}]{2,}/gu)
    ?.map((word) =>
      /^[a-z]+$/i.test(word)
        ? `(?<![a-z])${word.replace(/(?<=.{4})(?:ing|i?e[sd]|[esy])$/i, '')}[a-z]*`
        : word,
    );
  return words && new RegExp(`(${words.join('|')})`, 'iu');
}

/** A frame's text as text. A long one starts folded, at the first word of `query` that it holds. */
export function StoredText({ text, query = '' }: { text: string; query?: string }): VNode {
  const [open, setOpen] = useState(false);
  const pattern = patternFor(query);
  const short = excerpt(text, pattern ? text.search(pattern) : 0);
  const folds = short.length < text.length - 40;
  const shown = folds && !open ? short : text;
  return (
    <div>
      <p class="stored" dir="auto">
        {pattern
          ? shown.split(pattern).map((piece, index) => (index % 2 ? <mark key={index}>{piece}</mark> : piece))
          : shown}
      </p>
      {folds && (
        <button class="link" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? 'Show less' : 'Show all'}
        </button>
      )}
    </div>
  );
}
