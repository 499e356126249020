import { isRecord } from '@waggle/hive-mind-shim-core/internal';

// Beyond this many comparisons, items are paired in one pass.
const MAX_COMPARISONS = 250_000;

/** As in `JSON.stringify`, a member that is undefined is absent. */
export function keysOf(record: Record<string, unknown>): string[] {
  return Object.keys(record).filter((key) => record[key] !== undefined);
}

export function hasMember(record: Record<string, unknown>, key: string): boolean {
  return Object.hasOwn(record, key) && record[key] !== undefined;
}

export function isEqual(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => isEqual(item, b[index]));
  }
  if (!isRecord(a) || !isRecord(b)) return a === b || Object.is(a, b);
  const keys = keysOf(a);
  return (
    keys.length === keysOf(b).length && keys.every((key) => hasMember(b, key) && isEqual(a[key], b[key]))
  );
}

/** For each old item, the index of the new item that it becomes, or -1 if it goes. Order is kept. */
export function pairItems(before: unknown[], after: unknown[]): number[] {
  const pairs = before.map(() => -1);
  let from = 0;
  let [oldEnd, newEnd] = [before.length, after.length];
  for (; from < oldEnd && from < newEnd && isEqual(before[from], after[from]); from++) pairs[from] = from;
  while (from < oldEnd && from < newEnd && isEqual(before[oldEnd - 1], after[newEnd - 1])) {
    pairs[--oldEnd] = --newEnd;
  }
  const [olds, news] = [before.slice(from, oldEnd), after.slice(from, newEnd)];
  const pair = olds.length * news.length > MAX_COMPARISONS ? pairInOnePass : pairBest;
  pair(olds, news, (oldIndex, newIndex) => (pairs[from + oldIndex] = from + newIndex));
  return pairs;
}

type Link = (oldIndex: number, newIndex: number) => void;

/** A longest common subsequence, in which one unchanged item outweighs any number of similar ones. */
function pairBest(olds: unknown[], news: unknown[], link: Link): void {
  const width = news.length + 1;
  const scores = new Float64Array((olds.length + 1) * width);
  const score = (i: number, j: number): number => scores[i * width + j] ?? 0;
  const paired = (i: number, j: number): number =>
    score(i + 1, j + 1) + (isEqual(olds[i], news[j]) ? 2 * width : 0.01 + likeness(olds[i], news[j]));
  for (let i = olds.length - 1; i >= 0; i--) {
    for (let j = news.length - 1; j >= 0; j--) {
      scores[i * width + j] = Math.max(paired(i, j), score(i + 1, j), score(i, j + 1));
    }
  }
  // A tie goes to the earlier item, since ours are the ones appended.
  for (let i = 0, j = 0; i < olds.length && j < news.length;) {
    if (score(i, j) === paired(i, j)) link(i++, j++);
    else if (score(i, j) === score(i + 1, j)) i++;
    else j++;
  }
}

function pairInOnePass(olds: unknown[], news: unknown[], link: Link): void {
  for (let i = 0, j = 0; i < olds.length && j < news.length;) {
    const surplus = olds.length - i - (news.length - j);
    if (surplus === 0 || isEqual(olds[i], news[j])) link(i++, j++);
    else if (surplus > 0) i++;
    else j++;
  }
}

/** From 0 to 1: how much of `after` is already in `before`. Long arrays are judged by their start. */
function likeness(before: unknown, after: unknown): number {
  // The extra tenth makes any two containers of one kind a little alike.
  const mean = (parts: number[]): number =>
    parts.reduce((sum, part) => sum + part, 0.1) / (parts.length + 0.1);
  if (isRecord(before) && isRecord(after)) {
    return mean(keysOf(after).map((key) => (hasMember(before, key) ? likeness(before[key], after[key]) : 0)));
  }
  if (!Array.isArray(before) || !Array.isArray(after)) return Number(before === after);
  const known = before.slice(0, 20);
  return mean(after.slice(0, 20).map((item) => Math.max(0, ...known.map((other) => likeness(other, item)))));
}
