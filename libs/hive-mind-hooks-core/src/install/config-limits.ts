import { getHeapStatistics } from 'node:v8';

export const MAX_DEPTH = 100;
export const TOO_DEEP = `nested more than ${MAX_DEPTH} levels deep`;
export const TOO_BIG =
  'too big to edit in the memory that Node has; raise --max-old-space-size in NODE_OPTIONS';

const RESERVED_HEAP_BYTES = 80 * 2 ** 20;

export const spareHeapBytes = (): number => getHeapStatistics().heap_size_limit - RESERVED_HEAP_BYTES;

function assertShallow(value: unknown, depth: number): void {
  if (typeof value !== 'object' || value === null) return;
  if (depth > MAX_DEPTH) throw new Error(TOO_DEEP);
  for (const inner of Object.values(value)) assertShallow(inner, depth + 1);
}

/**
 * Holds a parser that has no limits of its own to ours. Running out of heap would end the process without a word,
 * so what it needs is estimated first, from the marks that can begin a value and its cost in bytes for each.
 */
export function parseWithinLimits<T>(text: string, bytesPerValue: number, parse: (text: string) => T): T {
  let spare = spareHeapBytes() - 40 * text.length;
  for (const mark = /[\n,:=[{]|- /g; spare >= 0 && mark.test(text);) spare -= bytesPerValue;
  if (spare < 0) throw new Error(TOO_BIG);
  const value = parse(text);
  assertShallow(value, 1);
  return value;
}
