const CUT_MARK = '\n[…]\n';
const ELLIPSIS = '…';
const ZERO_WIDTH_JOINER = 0x200d;

let combiningMark: RegExp | undefined;

/** Keeps the start and the end of a text within `maxChars` UTF-16 units, and marks the cut. */
export function clip(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const room = Math.floor(maxChars) - CUT_MARK.length;
  if (room < 2) return truncate(text, maxChars);
  const headEnd = boundaryBefore(text, Math.ceil(room / 2));
  let tailStart = text.length - (room - headEnd);
  while (!isBoundary(text, tailStart)) tailStart++;
  return text.slice(0, headEnd) + CUT_MARK + text.slice(tailStart);
}

/** Keeps the start of a text within `maxChars` UTF-16 units, in whole words where that loses little. */
export function truncate(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  if (maxChars < 1) return '';
  const limit = Math.floor(maxChars) - ELLIPSIS.length;
  const wordEnd = Math.max(text.lastIndexOf(' ', limit), text.lastIndexOf('\n', limit));
  const end = wordEnd >= Math.max(limit / 2, limit - 40) ? wordEnd : limit;
  return text.slice(0, boundaryBefore(text, end)).trimEnd() + ELLIPSIS;
}

function boundaryBefore(text: string, index: number): number {
  let at = index;
  while (!isBoundary(text, at)) at--;
  return at;
}

// Intl.Segmenter would answer this, but takes longer to start than the rest of a hook's text handling.
function isBoundary(text: string, index: number): boolean {
  if (index <= 0 || index >= text.length) return true;
  const before = text.charCodeAt(index - 1);
  const after = text.codePointAt(index) ?? 0;
  if (after < 0x300) return before !== 0x0d || after !== 0x0a;
  if (before === ZERO_WIDTH_JOINER || isVirama(before)) return false;
  if (before >= 0xd800 && before <= 0xdbff && after >= 0xdc00 && after <= 0xdfff) return false;
  if (!isFlagHalf(after)) return !extendsPrevious(after);
  let halves = 0;
  while (isFlagHalf(text.codePointAt(index - 2 * (halves + 1)) ?? 0)) halves++;
  return halves % 2 === 0;
}

function isFlagHalf(code: number): boolean {
  return code >= 0x1f1e6 && code <= 0x1f1ff;
}

/** The sign that joins two consonants, at the same offset in each Indic block. */
function isVirama(code: number): boolean {
  return code >= 0x900 && code <= 0xd7f && code % 0x80 === 0x4d;
}

function extendsPrevious(code: number): boolean {
  if (code === ZERO_WIDTH_JOINER || code === 0x200c) return true;
  if (code >= 0x1f3fb && code <= 0x1f3ff) return true; // skin tones
  if (code >= 0xe0020 && code <= 0xe007f) return true; // the tags of a regional flag
  if (code >= 0x1160 && code <= 0x11ff) return true; // decomposed Hangul vowels and finals
  if (code === 0xe33 || code === 0xeb3 || code === 0xff9e || code === 0xff9f) return true; // Thai, Lao, kana
  // Not a literal, whose Unicode tables would be looked up when the module is parsed.
  combiningMark ??= new RegExp('\\p{M}', 'u');
  return combiningMark.test(String.fromCodePoint(code));
}

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

export const plural = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
