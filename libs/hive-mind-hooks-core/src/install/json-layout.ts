import { isRecord } from '@waggle/hive-mind-shim-core/internal';
import { keysOf } from './json-diff.js';

/** How the text around a place is written, and so how new text there should be. */
export interface Style {
  eol: string;
  /** One level of indentation. */
  unit: string;
  /** The indentation of the line that we are on. */
  indent: string;
  multiline: boolean;
  /** What follows a colon, or a comma within a line. */
  space: string;
}

/** A member or an item. `lead` runs from the comma before it, `trail` to the comma after it. */
export interface Item {
  lead: string;
  body: string;
  trail: string;
}

export function print(value: unknown, style: Style): string {
  const inner = { ...style, indent: style.indent + style.unit };
  const wrap = (open: string, parts: string[], close: string): string => {
    if (!style.multiline || parts.length === 0) return open + parts.join(`,${style.space}`) + close;
    return open + parts.map((part) => lineBreak(inner) + part).join(',') + lineBreak(style) + close;
  };
  if (Array.isArray(value))
    return wrap(
      '[',
      value.map((item) => print(item, inner)),
      ']',
    );
  if (isRecord(value))
    return wrap(
      '{',
      keysOf(value).map((key) => printMember(key, value[key], inner)),
      '}',
    );
  return JSON.stringify(value) ?? 'null';
}

export function printMember(key: string, value: unknown, style: Style): string {
  return `${JSON.stringify(key)}:${style.space}${print(value, style)}`;
}

export function lineBreak(style: Style): string {
  return style.eol + style.indent;
}

/** The indentation of the last line of a gap between tokens, if it has more than one line. */
export function indentIn(gap: string): string | undefined {
  const lineStart = gap.lastIndexOf('\n') + 1;
  return lineStart > 0 ? /^[ \t]*/.exec(gap.slice(lineStart))?.[0] : undefined;
}

/** Splits a gap into its comments, with any spaces that end their line, and the whitespace after them. */
export function splitGap(gap: string): [comments: string, blank: string] {
  const end = gap.trimEnd().length;
  const at = end + Math.max(0, gap.slice(end).search(/[\r\n\u2028\u2029]/));
  return [gap.slice(0, at), gap.slice(at)];
}

/** Joins the gaps on both sides of a removed entry: every comment stays, and one run of whitespace goes. */
export function closeGap(before: string, after: string, place: 'first' | 'middle' | 'last'): string {
  const [comments, blankBefore] = splitGap(before);
  const rest = after.trimStart();
  const blankAfter = after.slice(0, after.length - rest.length);
  const losesLine =
    !blankAfter.includes('\n') && blankBefore.includes('\n') && (place !== 'last' || rest !== '');
  const joinsComment = !/^[ \t]*[\r\n]/.test(blankAfter) && endsInLineComment(comments);
  const opensContainer = place === 'first' && comments === '' && rest === '';
  return comments + (losesLine || joinsComment || opensContainer ? blankBefore : blankAfter) + rest;
}

function endsInLineComment(gap: string): boolean {
  const last = gap.match(/\/\/[^\r\n]*|\/\*[^]*?\*\//g)?.at(-1);
  return last?.startsWith('//') === true && gap.endsWith(last);
}

/** Joins with `+`, which V8 does without copying, as an item can be most of a huge file. */
export function joinItems(items: Item[], hasTrailingComma: boolean): string {
  let text = '';
  items.forEach(({ lead, body, trail }, index) => {
    if (hasTrailingComma || index < items.length - 1) text += lead + body + trail + ',';
    else text += lead + body + (trail.trim() ? trail : '');
  });
  return text;
}
