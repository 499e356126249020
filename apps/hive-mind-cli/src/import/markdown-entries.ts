// Cuts a rule or memory file into statements that make sense alone.
import { fenceAfter } from '@waggle/hive-mind-shim-core/internal';

const FRONT_MATTER = /^---\n([^]*?)\n---(?:\n|$)/;
const ITEM = /^(?:[-*+]|\d{1,3}[.)]) +(?:\[[ x]\] )?/;
const MAX_WHOLE_CHARS = 1500;
const LEAST_CHARS = 8;

/** Headings that say nothing which their items lack. */
const PLAIN_HEADING =
  /\b(?:rules?|memory|memories|notes?|instructions|guidelines|conventions|preferences|general|overview|agents|claude|gemini|qwen)\b|^\d{4}-/i;
const NEGATIVE = /\b(?:never|not|don['’]?ts?|avoid|forbidden|prohibited|banned|anti-?patterns?)\b/i;

const withoutBold = (text: string): string => text.replace(/\*\*(\w[^*\n]*)\*\*/g, '$1');

interface Entry {
  lead: string;
  lines: string[];
}

/** A label straight after a list's item begins another list. */
const goesOn = ({ lines: [first = ''] }: Entry, line: string): boolean =>
  !ITEM.test(line) && !(line.endsWith(':') && ITEM.test(first));

function blocksOf(body: string): Entry[] {
  const entries: Entry[] = [];
  let [heading, introduction, isOpen, fence] = ['', '', false, ''];
  let section = 0;
  for (const raw of body.split('\n')) {
    const isFenced = fence !== '';
    fence = fenceAfter(fence, raw.trim());
    if (isFenced !== (fence !== '')) continue;
    const line = isFenced ? raw.trim() : withoutBold(raw.trim());
    const last = entries.length > section ? entries.at(-1) : undefined;
    // Code belongs to the words that introduce it.
    if (isFenced && last?.lines[0]?.endsWith(':') && line) last.lines.push(`\`${line}\``);
    else if (isFenced) continue;
    else if (/^#{1,6} /.test(line)) {
      const title = line.replace(/^#+ +|:$/g, '');
      const isPlain = (line.startsWith('# ') || PLAIN_HEADING.test(title)) && !NEGATIVE.test(title);
      [heading, introduction, isOpen, section] = [isPlain ? '' : `${title}: `, '', false, entries.length];
    } else if (line === '' || /^(?:§$|\||---|@\S+$)/.test(line)) isOpen = false;
    else if (last && (/^\s{2}/.test(raw) || (isOpen && goesOn(last, line)))) last.lines.push(line);
    else {
      const isItem = ITEM.test(line);
      // "Never:" turns round each of the items under it.
      if (isItem && last?.lines.at(-1)?.endsWith(':') && !ITEM.test(last.lines[0] ?? ''))
        introduction = `${NEGATIVE.test(heading) ? heading : ''}${entries.pop()?.lines.join(' ')} `;
      if (!isItem) introduction = '';
      entries.push({ lead: introduction || heading, lines: [line] });
      isOpen = true;
    }
  }
  return entries;
}

/** Each list item or paragraph, after the heading or introduction that it needs. `mayBeOne` for a memory file. */
export function entriesOf(markdown: string, mayBeOne: boolean): string[] {
  const text = markdown.replaceAll('\r\n', '\n').replace(/<!--[^]*?-->/g, '');
  const [, head = ''] = FRONT_MATTER.exec(text) ?? [];
  const body = text.replace(FRONT_MATTER, '').trim();
  // A memory with a name of its own is one statement, with its reasons.
  if (mayBeOne && /^name:/m.test(head) && body.length <= MAX_WHOLE_CHARS) return [withoutBold(body)];
  const [, paths] = /^(?:paths|globs|applyTo):((?:.*)(?:\n\s+- .*)*)/m.exec(head) ?? [];
  const patterns = paths
    ?.replace(/\n\s+- /g, ', ')
    .replace(/["'[\]]|^[, ]+/g, '')
    .trim();
  const scope = patterns && patterns !== '**' && !/alwaysApply: *true/.test(head) ? `For ${patterns}: ` : '';
  return blocksOf(body)
    .map(({ lead, lines }) => ({ lead, text: lines.join(' ').replace(ITEM, '') }))
    .filter(({ lead, text }) => (lead + text).length >= LEAST_CHARS && !text.endsWith(':'))
    .map(({ lead, text }) => scope + withoutBold(lead + text));
}
