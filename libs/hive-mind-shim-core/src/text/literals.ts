// Searches for fixed lists of literals, which are written with `|` between them.

interface List {
  literals: string[];
  searches: number;
  pattern?: RegExp;
}

/** Compiling a pattern costs a hook more than all its searches. An import goes on, and repays it. */
const SEARCHES_BEFORE_COMPILING = 200;
const lists = new Map<string, List>();

/** The source of a pattern for any of these literals, the longest first. */
export const anyOf = (literals: readonly string[]): string =>
  [...literals]
    .sort((a, b) => b.length - a.length)
    .join('|')
    .replace(/[$()*+.?[\\\]^{}]/g, '\\$&');

/** Without a limit, V8 would intern every piece of a constant, which takes far longer than the split. */
export const literalsOf = (written: string): string[] => written.split('|', written.length);

function listOf(written: string): List {
  let list = lists.get(written);
  if (!list) lists.set(written, (list = { literals: literalsOf(written), searches: 0, pattern: undefined }));
  if (list.searches++ === SEARCHES_BEFORE_COMPILING) list.pattern = new RegExp(anyOf(list.literals), 'g');
  if (list.pattern) list.pattern.lastIndex = 0;
  return list;
}

export function containsAny(text: string, written: string): boolean {
  const { literals, pattern } = listOf(written);
  return pattern ? pattern.test(text) : literals.some((literal) => text.includes(literal));
}

/** Those of the literals that a text has, in the list's order. */
export function containedIn(text: string, written: string): string[] {
  const { literals, pattern } = listOf(written);
  if (!pattern) return literals.filter((literal) => text.includes(literal));
  let found = '';
  for (let match; (match = pattern.exec(text)); pattern.lastIndex = match.index + 1)
    if (!found.includes(match[0])) found += `|${match[0]}`;
  return found ? literals.filter((literal) => found.includes(literal)) : [];
}
