import { statSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  editorStorage,
  eventsFrom,
  folderAmong,
  fromHostDatabase,
  type History,
  type HostDatabase,
  type ImportContext,
  inDatabase,
  listFolder,
  type Machine,
  NO_TURNS,
  pickList,
  pickStringFromObject as pickString,
  pickValue,
  placed,
  readJsonFile,
  type Row,
  safeJsonParse,
  type TranscriptReader,
} from '@waggle/hive-mind-hooks-core';
import { readBubbles } from './bubbles.js';
import { projectsFolder, slugOfRoot } from './projects.js';
import { isSubagents, readTranscript } from './transcript.js';

const editorStore = (machine: Machine): string => join(editorStorage(machine, 'Cursor'), 'state.vscdb');

const valueOf = (row: Row | undefined): unknown => safeJsonParse(String(row?.value));

const lookUp = ({ rows }: HostDatabase, key: string): unknown =>
  valueOf(rows('SELECT CAST(value AS TEXT) AS value FROM cursorDiskKV WHERE key = ?', key)[0]);

const messagesListed = (composer: unknown): unknown[] => [
  ...pickList(composer, 'conversation'),
  ...pickList(composer, 'fullConversationHeadersOnly'),
];

/** Gives undefined for a store that cannot be read, which its own import reports. */
function quietly<T>(path: string, read: (database: HostDatabase) => T): T | undefined {
  try {
    return fromHostDatabase(path, read);
  } catch {
    return undefined;
  }
}

/** The folder of each older conversation, which only its workspace's store tells. That table also holds the login. */
function workspacesBeside(store: string): Map<unknown, string> {
  const parent = join(store, '../../workspaceStorage');
  const read = "SELECT CAST(value AS TEXT) AS value FROM ItemTable WHERE key = 'composer.composerData'";
  return new Map(
    listFolder(parent).flatMap((name) => {
      const url = pickString(readJsonFile(join(parent, name, 'workspace.json')), 'folder');
      if (!url?.startsWith('file:///')) return [];
      const listed = quietly(join(parent, name, 'state.vscdb'), ({ rows }) => valueOf(rows(read)[0]));
      return pickList(listed, 'allComposers').map(
        (one) => [pickValue(one, 'composerId'), fileURLToPath(url)] as const,
      );
    }),
  );
}

function* bubblesOf(database: HostDatabase, id: string, composer: unknown): Generator<unknown> {
  const inline = pickList(composer, 'conversation');
  if (inline.length > 0) return yield* inline;
  for (const header of messagesListed(composer))
    yield lookUp(database, `bubbleId:${id}:${pickString(header, 'bubbleId')}`);
}

const COMPOSERS =
  "SELECT key, CAST(value AS TEXT) AS value FROM cursorDiskKV WHERE key > ?1 AND key < 'composerData;' ORDER BY key";

const sessionsIn = inDatabase(function* (database, _context, path) {
  let workspaces: Map<unknown, string> | undefined;
  const hasHeaders = database.columnsOf('composerHeaders').includes('value');
  const subagents = new Set(
    (hasHeaders
      ? database.rows(
          "SELECT CAST(value AS TEXT) AS value FROM composerHeaders WHERE instr(value, 'parentComposerId')",
        )
      : []
    ).map((row) => pickValue(valueOf(row), 'composerId')),
  );
  for (const row of database.paged(COMPOSERS, 'composerData:')) {
    const [name, composer] = [String(row.key).slice('composerData:'.length), valueOf(row)];
    if (
      messagesListed(composer).length === 0 ||
      subagents.has(name) ||
      pickValue(composer, 'subagentInfo.parentComposerId')
    )
      continue;
    const cwd =
      pickString(composer, 'workspaceIdentifier.uri.fsPath') ??
      (workspaces ??= workspacesBeside(path)).get(name);
    yield { name, reader: readBubbles(name, composer, cwd), records: bubblesOf(database, name, composer) };
  }
});

function reader(path = '', context?: ImportContext): TranscriptReader {
  const id = basename(path, '.jsonl');
  // The editor's store has more of the same conversation.
  const inEditor =
    context && quietly(editorStore(context.machine), (database) => lookUp(database, `composerData:${id}`));
  if (messagesListed(inEditor).length > 0) return NO_TURNS;
  const slug = basename(path.slice(0, path.lastIndexOf(`${sep}agent-transcripts${sep}`))).toLowerCase();
  const { birthtimeMs = 0, mtimeMs = 0 } = statSync(path, { throwIfNoEntry: false }) ?? {};
  return placed(readTranscript(id, Math.floor(Math.min(birthtimeMs || mtimeMs, mtimeMs))), (files) =>
    folderAmong(
      [...files, ...(context?.folders ?? [])],
      (folder) => slugOfRoot(folder).toLowerCase() === slug,
    ),
  );
}

export const history: History = {
  untried: true,
  folders: ({ env }) =>
    listFolder(projectsFolder(env)).map((slug) => join(projectsFolder(env), slug, 'agent-transcripts')),
  isSession: (path) => !isSubagents(path),
  recognises: (line) => pickValue(line, 'role') === 'user' && pickList(line, 'message.content').length > 0,
  reader,
  read: eventsFrom(readTranscript),
  stores: (machine) => [editorStore(machine)],
  sessionsIn,
};
