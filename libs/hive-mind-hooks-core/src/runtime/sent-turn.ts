// Finds the turn that a hook has heard, in a record that does not give it the hooks' id.
import type { Message } from '@waggle/hive-mind-shim-core/internal';
import type { TranscriptReader } from '../history.js';
import type { SentPrompt } from './event-adapter.js';
import type { RecordedTurn } from './recorded-turn.js';
import { lastLines, type RecordLine } from './records.js';

/** A host writes a prompt down once its hooks have run. The same words any later are a compaction's copy. */
const WRITTEN_WITHIN_MS = 10_000;

/** Whether a reader that goes backwards can stop at this prompt. */
const reachesBack = (prompt: Message | undefined, { at, matches }: SentPrompt): boolean =>
  prompt !== undefined &&
  (prompt.at < at || (matches(prompt.text) && Date.parse(prompt.at) - Date.parse(at) < WRITTEN_WITHIN_MS));

/** The end of a JSON Lines file, from the line of a prompt on. */
export const linesSince = (
  path: string,
  sent: SentPrompt,
  promptIn: (line: RecordLine) => Message | undefined,
): RecordLine[] => lastLines(path, '', (line) => reachesBack(promptIn(line), sent));

const MAX_TURN_RECORDS = 1000;

/** The same for records that come latest first, as from a database. */
export function recordsSince<T>(
  latestFirst: Iterable<T>,
  sent: SentPrompt,
  promptIn: (record: T) => Message | undefined,
): T[] {
  const records: T[] = [];
  for (const record of latestFirst)
    if (records.push(record) >= MAX_TURN_RECORDS || reachesBack(promptIn(record), sent)) break;
  return records.reverse();
}

/** The turns that a reader makes of some records. */
export function turnsOf({ take, finish }: TranscriptReader, records: Iterable<unknown>): RecordedTurn[] {
  for (const record of records) take(record);
  return finish().turns;
}

/** By its words, or by its time where the record has other words, such as a command's expansion. */
export const sentTurn = (
  turns: readonly RecordedTurn[],
  { at, matches }: SentPrompt,
): RecordedTurn | undefined =>
  turns.findLast(({ prompt, asides }) => [prompt, ...asides].some((said) => said && matches(said.text))) ??
  turns.find(({ prompt }) => prompt && prompt.at >= at);

/** The same among the turns that a reader makes of a file's lines. */
export function sentTurnIn(
  reader: TranscriptReader,
  lines: readonly RecordLine[],
  sent: SentPrompt,
): RecordedTurn | undefined {
  const records = lines.map(({ parse }) => parse());
  return sentTurn(turnsOf(reader, records), sent);
}
