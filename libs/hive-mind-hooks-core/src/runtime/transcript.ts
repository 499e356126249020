import { pickStringFromObject, pickValue, safeJsonParse } from '@waggle/hive-mind-shim-core/internal';
import type { AdapterContext } from './event-adapter.js';

/** The list at a dotted path, or none. */
export function pickList(value: unknown, path: string): unknown[] {
  const found = pickValue(value, path);
  return Array.isArray(found) ? found : [];
}

/** A message's words, whether its content is a string or a list of parts. */
export function textOf(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === 'string' ? content : '';
  const isWords = (part: unknown): boolean => /text$/.test(pickStringFromObject(part, 'type') ?? 'text');
  return content
    .filter(isWords)
    .flatMap((part) => pickStringFromObject(part, 'text') ?? [])
    .join('\n');
}

/** The latest turn of a JSON Lines transcript: its prompt, if that is near enough to the end, and the lines after. */
export async function readLastTurn(
  path: string | undefined,
  { readFile }: AdapterContext,
  isPrompt: (line: unknown) => boolean,
): Promise<{ prompt?: unknown; lines: unknown[] }> {
  const lines: unknown[] = [];
  for (const text of (path ? await readFile(path) : '').split('\n').reverse()) {
    const line = safeJsonParse(text);
    if (line === undefined) continue;
    if (isPrompt(line)) return { prompt: line, lines: lines.reverse() };
    lines.push(line);
  }
  return { lines: lines.reverse() };
}

/** The parsed lines near the end of the payload's transcript that hold every mark. The rest are never parsed. */
export async function transcriptLines(
  payload: unknown,
  { readFile }: AdapterContext,
  marks: readonly [string, ...string[]],
): Promise<unknown[]> {
  const path = pickStringFromObject(payload, 'transcript_path');
  const text = path ? await readFile(path) : '';
  if (!text.includes(marks[0])) return [];
  return text
    .split('\n')
    .filter((line) => marks.every((mark) => line.includes(mark)))
    .map(safeJsonParse);
}
