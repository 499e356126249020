import { basename, join } from 'node:path';
import {
  editorStorage,
  type History,
  listFolder,
  type Machine,
  NO_SESSION_FILES,
  pickNumber,
  pickStringFromObject,
  pickValue,
  readJsonFile,
  type StoredSession,
} from '@waggle/hive-mind-hooks-core';
import {
  dataFolder,
  documentAt,
  manifestBeside,
  messagesAt,
  messagesPath,
  sessionsFolder,
} from './session-files.js';
import { commandsIn } from './speaker.js';
import { readTask } from './tasks.js';
import { readTranscript } from './transcript.js';

const MAX_MB = 128;

const editorTasks = (machine: Machine): string[] =>
  ['Code', 'Cursor'].map((editor) => join(editorStorage(machine, editor), 'saoudrizwan.claude-dev/tasks'));

function listAt(path: string): unknown[] | undefined {
  const list = documentAt(path, MAX_MB * 1e6);
  return Array.isArray(list) ? list : undefined;
}

function* messagesOfTask(folder: string): Generator<unknown> {
  const messages = listAt(join(folder, 'ui_messages.json'));
  if (!messages) throw new Error(`its ui_messages.json is missing, not JSON, or over ${MAX_MB} MB`);
  // A task that goes on as a session can have the session's turns written back to it.
  const copied = readJsonFile(join(folder, 'sdk_writeback.json'));
  const [from, to] = ['base', 'written'].map((end) => pickNumber(copied, `${end}UiMessageCount`));
  if (from && to) messages.splice(from, to - from);
  yield* messages;
}

function* tasksIn(folder: string, machine: Machine): Generator<StoredSession> {
  const listed = listAt(join(folder, '../state/taskHistory.json')) ?? [];
  const folders = new Map(
    listed.map((task) => [pickValue(task, 'id'), pickStringFromObject(task, 'cwdOnTaskInitialization')]),
  );
  // The CLI's files do not tell a prompt that was typed from one that a script gave (2.18.0).
  const speaker = editorTasks(machine).includes(folder) ? 'typed' : 'script';
  const handovers = new Set<string>();
  for (const name of listFolder(folder).sort()) {
    if (name.startsWith('.')) continue;
    const reader = readTask({ session: name, speaker, cwd: folders.get(name), handovers });
    yield { name, reader, records: messagesOfTask(join(folder, name)) };
  }
}

export const history: History = {
  ...NO_SESSION_FILES,
  stores: (machine) => [
    join(dataFolder(machine.env), 'tasks'),
    ...editorTasks(machine),
    // The other files of messages in a session's folder are its subagents'.
    ...listFolder(sessionsFolder(machine.env))
      .sort()
      .map((session) => messagesPath(machine.env, session)),
  ],
  *sessionsIn(path, { machine }) {
    if (basename(path) === 'tasks') return yield* tasksIn(path, machine);
    const manifest = manifestBeside(path);
    const [name, cwd] = ['session_id', 'cwd'].map((field) => pickStringFromObject(manifest, field));
    if (!name || !cwd)
      throw new Error('its manifest, which says whose session it was and where, cannot be read');
    function* records(): Generator<unknown> {
      const messages = messagesAt(path, MAX_MB * 1e6);
      if (!messages) throw new Error(`not JSON, or over ${MAX_MB} MB`);
      yield* messages;
    }
    yield { name, reader: readTranscript(manifest, commandsIn(cwd, machine.env)), records: records() };
  },
};
