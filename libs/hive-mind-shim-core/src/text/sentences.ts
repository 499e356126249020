export interface ProseLine {
  text: string;
  isHeading: boolean;
}

const ABBREVIATIONS = ['e.g.', 'i.e.', ' vs.', ' cf.', 'Dr.', 'Mr.', 'Ms.'];

/**
 * The fence that is open after a trimmed line, or ''. A span of code opens none, and neither do the many tildes with
 * which a compiler underlines.
 */
export function fenceAfter(open: string, line: string): string {
  if (open) return line.startsWith(open) ? '' : open;
  if (line.startsWith('~~~')) return line[3] === '~' || line[3] === '^' ? '' : '~~~';
  return line.startsWith('```') ? (/^(`+)[^`]*$/.exec(line)?.[1] ?? '') : '';
}

/** The lines of a Markdown text that are prose, without code fences, tables, rules and list marks. */
export function proseLines(markdown: string): ProseLine[] {
  const lines: ProseLine[] = [];
  let fence = '';
  for (const raw of markdown.split('\n')) {
    const line = raw.trim();
    const before = fence;
    fence = fenceAfter(fence, line);
    if (!before && !fence && line && !line.startsWith('|') && !line.startsWith('---')) {
      const text = line.replace(/^(?:#{1,6}|[-*+>]|\d{1,3}[.)]) +/, '').replaceAll('**', '');
      lines.push({ text, isHeading: line.startsWith('#') && !line.startsWith(text) && !text.includes(': ') });
    }
  }
  return lines;
}

/** Splits one line after its full stops, which in Chinese and Japanese have no space behind them. */
export function splitSentences(line: string): string[] {
  const sentences: string[] = [];
  let start = 0;
  for (const stop of line.matchAll(/[.!?।؟]["')]? |[。！？][」』）”]?/g)) {
    if (ABBREVIATIONS.some((short) => line.endsWith(short, stop.index + 1))) continue;
    // A list's number belongs to its item.
    if (/^[\s#*>-]*\d{1,3}$|: \**1$/.test(line.slice(Math.max(start, stop.index - 8), stop.index))) continue;
    const end = stop.index + stop[0].length;
    sentences.push(line.slice(start, end).trim());
    start = end;
  }
  sentences.push(line.slice(start).trim());
  return sentences.filter(Boolean);
}

/** A sentence's English words in lower case with a space on each side, so `includes` matches whole phrases. */
export function wordsOf(sentence: string): string {
  return ` ${sentence.toLowerCase().replaceAll('’', "'")} `.replace(
    /[^a-z0-9'][^a-z0-9']+|[^a-z0-9' ]/g,
    ' ',
  );
}
