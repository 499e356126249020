import { basename, join } from 'node:path';
import {
  eventsFrom,
  folderAmong,
  type History,
  type ImportContext,
  pickNumber,
  pickStringFromObject as pickString,
  pickValue,
  placed,
  readTextFile,
  safeJsonParse,
  type TranscriptReader,
} from '@waggle/hive-mind-hooks-core';
import { stateFolder } from './paths.js';
import { readTranscript } from './transcript.js';

/** The log dates a prompt when it is typed, and the transcript when it is sent. */
const SENT_WITHIN_MS = 60_000;

let log: { path: string; entries: unknown[] } | undefined;

/** Only the log of typed prompts names a folder. Not all of its entries name their conversation. */
function loggedFolder(
  path: string,
  session: string,
  first?: { text: string; at: string },
): string | undefined {
  if (log?.path !== path) log = { path, entries: (readTextFile(path) ?? '').split('\n').map(safeJsonParse) };
  const isFirst = (entry: unknown): boolean =>
    first !== undefined &&
    pickString(entry, 'display')?.trim() === first.text &&
    Math.abs(pickNumber(entry, 'timestamp') - Date.parse(first.at)) < SENT_WITHIN_MS;
  const named = log.entries.find((entry) => pickString(entry, 'conversationId') === session);
  return pickString(named ?? log.entries.find(isFirst), 'workspace');
}

/** `path` is `brain/<conversation>/.system_generated/logs/transcript_full.jsonl`. */
function reader(path = '', context?: ImportContext): TranscriptReader {
  const folder = join(path, '../../..');
  const { take, finish } = readTranscript(basename(folder));
  let logged: string | undefined;
  function judged(): ReturnType<typeof finish> {
    const read = finish();
    logged = loggedFolder(join(folder, '../../history.jsonl'), basename(folder), read.turns[0]?.prompt);
    for (const turn of read.turns) if (!logged && turn.speaker === 'typed') turn.speaker = 'script';
    return read;
  }
  return placed(
    { take, finish: judged },
    (files) => logged ?? folderAmong(files, (one) => context?.folders.includes(one) === true),
  );
}

export const history: History = {
  folders: (machine) => [join(stateFolder(machine), 'brain')],
  // transcript.jsonl beside it is a shortened copy.
  isSession: (path) => basename(path) === 'transcript_full.jsonl',
  recognises: (line) =>
    pickValue(line, 'step_index') !== undefined && pickValue(line, 'type') === 'USER_INPUT',
  reader,
  read: eventsFrom(readTranscript),
  untried: true,
};
