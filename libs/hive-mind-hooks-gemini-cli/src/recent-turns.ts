// The end of a session file, as a hook reads it: only the lines that a turn keeps anything of are parsed.
import {
  lastLines,
  linesSince,
  type RecordedTurn,
  type RecordLine,
  type SentPrompt,
  sentTurnIn,
} from '@waggle/hive-mind-hooks-core/runtime';
import { promptIn, readTranscript } from './transcript.js';

const isResult = (raw: string): boolean =>
  raw.includes('"functionResponse":') && !raw.includes('"toolCalls":');

const promptOf = ({ raw, parse }: RecordLine): ReturnType<typeof promptIn> =>
  raw.includes('"user"') && !raw.includes('"functionResponse":') ? promptIn(parse()) : undefined;

export function recordedPrompt(path: string, { at, matches }: SentPrompt): ReturnType<typeof promptIn> {
  // A compression in mid-turn appends a copy of the prompt, so the search goes back to the time that it was sent.
  const prompts = lastLines(path, '"user"', (line) => (promptOf(line)?.at ?? at) < at)
    .flatMap((line) => promptOf(line) ?? [])
    .filter(({ text }) => matches(text));
  return prompts.find((prompt) => prompt.at >= at) ?? prompts.at(-1);
}

export function recentTurn(path: string, sent: SentPrompt): RecordedTurn | undefined {
  const lines = linesSince(path, sent, promptOf).filter(
    ({ raw }) => !raw.startsWith('{"$set"') && !isResult(raw),
  );
  return sentTurnIn(readTranscript(), lines, sent);
}
