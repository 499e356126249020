import { pickStringFromObject, pickValue, safeJsonParse } from '@waggle/hive-mind-shim-core/internal';
import type { AdapterContext } from './event-adapter.js';

/** The list at a dotted path, or none. */
export function pickList(value: unknown, path: string): unknown[] {
  const found = pickValue(value, path);
  return Array.isArray(found) ? found : [];
}

/** The blocks of one type in the list at a dotted path. */
export const blocksOfType = (value: unknown, type: string, path = 'message.content'): unknown[] =>
  pickList(value, path).filter((block) => pickValue(block, 'type') === type);

/** The session's file, where most hosts name it. */
export const transcriptOf = (payload: unknown): string =>
  pickStringFromObject(payload, 'transcript_path') ?? '';

/** A message's words, whether its content is a string or a list of parts. */
export function textOf(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === 'string' ? content : '';
  const isWords = (part: unknown): boolean => /text$/i.test(pickStringFromObject(part, 'type') ?? 'text');
  return content
    .filter(isWords)
    .flatMap((part) => pickStringFromObject(part, 'text') ?? [])
    .join('\n');
}

interface LastTurn {
  prompt?: unknown;
  lines: unknown[];
}

const SHORT_TURN_BYTES = 64 * 1024;

function lastTurnIn(tail: string, isPrompt: (line: unknown) => boolean): LastTurn {
  const lines: unknown[] = [];
  for (const text of tail.split('\n').reverse()) {
    const line = safeJsonParse(text);
    if (line === undefined) continue;
    if (isPrompt(line)) return { prompt: line, lines: lines.reverse() };
    lines.push(line);
  }
  return { lines: lines.reverse() };
}

/** The latest turn of a JSON Lines transcript: its prompt, if that is near enough to the end, and the lines after. */
export async function readLastTurn(
  path: string | undefined,
  { readFile }: AdapterContext,
  isPrompt: (line: unknown) => boolean,
): Promise<LastTurn> {
  if (!path) return { lines: [] };
  const short = lastTurnIn(await readFile(path, { lastBytes: SHORT_TURN_BYTES }), isPrompt);
  return short.prompt === undefined ? lastTurnIn(await readFile(path), isPrompt) : short;
}

/** The parsed lines near the end of the payload's transcript that hold every mark. Give the rarest first. */
export async function transcriptLines(
  payload: unknown,
  { readFile }: AdapterContext,
  holding: readonly [string, ...string[]],
): Promise<unknown[]> {
  const path = transcriptOf(payload);
  const text = path ? await readFile(path, { holding }) : '';
  return text.split('\n').filter(Boolean).map(safeJsonParse);
}

/** The time at a dotted path, in ISO form, if it is one. */
export function pickTime(value: unknown, path: string): string | undefined {
  const time = Date.parse(pickStringFromObject(value, path) ?? '');
  return Number.isNaN(time) ? undefined : new Date(time).toISOString();
}
