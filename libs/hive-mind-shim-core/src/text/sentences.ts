export interface ProseLine {
  text: string;
  isHeading: boolean;
}

const ABBREVIATIONS = ['e.g.', 'i.e.', ' vs.', ' cf.', 'Dr.', 'Mr.', 'Ms.'];

/** Whether a trimmed line opens or closes a block of code, rather than holding a span of it. */
export const isFence = (line: string): boolean =>
  line.startsWith('~~~') || (line.startsWith('```') && !line.replace(/^`+/, '').includes('`'));

/** The lines of a Markdown text that are prose, without code fences, tables, rules and list marks. */
export function proseLines(markdown: string): ProseLine[] {
  const lines: ProseLine[] = [];
  let fence = '';
  for (const raw of markdown.split('\n')) {
    const line = raw.trim();
    if (fence) {
      if (line.startsWith(fence)) fence = '';
    } else if (isFence(line)) {
      fence = line.slice(0, line[3] === line[0] ? 4 : 3);
    } else if (line && !line.startsWith('|') && !line.startsWith('---')) {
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
