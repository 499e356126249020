import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import {
  eventsFrom,
  folderAmong,
  type History,
  type ImportContext,
  isRecord,
  listFolder,
  type Machine,
  pickStringFromObject as pickString,
  pickValue,
  placed,
  readJsonFile,
  readTextFile,
  type TranscriptReader,
} from '@waggle/hive-mind-hooks-core';
import { paths } from './paths.js';
import { readTranscript } from './transcript.js';

/** The second is where it writes from inside the macOS sandbox. */
const chatFolders = (machine: Machine): string[] =>
  [join(paths(machine).home, 'tmp'), join(machine.home, '.cache/.gemini/tmp')].flatMap((parent) =>
    listFolder(parent).map((name) => join(parent, name, 'chats')),
  );

/** `folder` is a project's own under `tmp`. Older releases name it by a hash of the project's path, and say no more. */
function rootOf(folder: string, candidates: readonly string[]): string | undefined {
  const projects = pickValue(readJsonFile(join(folder, '../../projects.json')), 'projects');
  const listed = Object.entries(isRecord(projects) ? projects : {});
  return (
    readTextFile(join(folder, '.project_root'))?.trim() ||
    (listed.find(([, name]) => name === basename(folder))?.[0] ??
      folderAmong(
        [...candidates, ...listed.map(([root]) => root)],
        (root) => createHash('sha256').update(root).digest('hex') === basename(folder),
      ))
  );
}

let logged: { path: string; sessions: Set<string | undefined> } | undefined;

/** Nothing marks a headless run, but only what is typed in the terminal reaches this log (0.72.0). */
function wasAttended(folder: string, session: string): boolean {
  const path = join(folder, 'logs.json');
  if (logged?.path !== path)
    logged = {
      path,
      sessions: new Set([readJsonFile(path)].flat().map((entry) => pickString(entry, 'sessionId'))),
    };
  return logged.sessions.has(session);
}

function reader(path = '', context?: ImportContext): TranscriptReader {
  const folder = join(path, '../..');
  const transcript = readTranscript((session) => wasAttended(folder, session));
  return placed(transcript, (files) => rootOf(folder, [...files, ...(context?.folders ?? [])]));
}

function* documentAt(path: string): Generator<unknown> {
  const document = readJsonFile(path);
  const { messages, ...header } = isRecord(document) ? document : {};
  yield* Array.isArray(messages) ? [header, ...messages] : [undefined];
}

export const history: History = {
  folders: chatFolders,
  // A subagent's file is in a folder of its parent's.
  isSession: (path) => basename(dirname(path)) === 'chats',
  recognises: (line) => pickString(line, 'projectHash') !== undefined,
  reader,
  read: eventsFrom(readTranscript),
  // Older releases wrote one document. Resuming it copies it to a `.jsonl` beside it.
  stores: (machine) =>
    chatFolders(machine)
      .flatMap((folder) => listFolder(folder).map((name) => join(folder, name)))
      .filter((path) => path.endsWith('.json') && !existsSync(`${path}l`)),
  sessionsIn: (path, context) => [
    { name: basename(path), reader: reader(path, context), records: documentAt(path) },
  ],
};
