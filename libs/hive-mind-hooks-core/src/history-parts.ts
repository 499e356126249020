// What tools put their `History` together from.
import { dirname, join } from 'node:path';
import {
  eventsFrom,
  type History,
  type ImportContext,
  type StoredSession,
  type TranscriptReader,
} from './history.js';
import type { Machine } from './install/tool.js';
import { type HostDatabase, openHostDatabase } from './runtime/host-database.js';

/** The members that a history must have, for a host with no session files. */
export const NO_SESSION_FILES: Pick<History, 'folders' | 'recognises' | 'read'> = {
  folders: () => [],
  recognises: () => false,
  read: eventsFrom(() => NO_TURNS),
};

export const NO_TURNS: TranscriptReader = {
  take: () => undefined,
  finish: () => ({ turns: [], messageTimes: [] }),
};

/** Where VS Code, or an editor built on it, keeps its own state and its extensions'. */
export function editorStorage({ env, home, platform }: Machine, editor: string): string {
  const parent =
    platform === 'win32'
      ? env.APPDATA || join(home, 'AppData/Roaming')
      : platform === 'darwin'
        ? join(home, 'Library/Application Support')
        : env.XDG_CONFIG_HOME || join(home, '.config');
  return join(parent, editor, 'User/globalStorage');
}

const LOCK_WAIT_MS = 2000;

/** A history's `sessionsIn` for a SQLite store, which is closed when the last has been taken. */
export const inDatabase = (
  list: (database: HostDatabase, context: ImportContext, path: string) => Iterable<StoredSession>,
) =>
  function* sessionsIn(path: string, context: ImportContext): Generator<StoredSession> {
    const database = openHostDatabase(path, LOCK_WAIT_MS);
    try {
      if (database) yield* list(database, context, path);
    } finally {
      database?.close();
    }
  };

/** The folder that passes a test, among some paths and the folders above them. */
export function folderAmong(paths: Iterable<string>, test: (folder: string) => boolean): string | undefined {
  for (const path of paths)
    for (let folder = path; folder !== dirname(folder); folder = dirname(folder))
      if (test(folder)) return folder;
  return undefined;
}

/** A reader for a host that names no folder. Without one a project's pause could not hold, so nothing is imported. */
export const placed = (
  { take, finish }: TranscriptReader,
  find: (files: string[]) => string | undefined,
): TranscriptReader => ({
  take,
  finish() {
    const read = finish();
    const cwd = find(read.turns.flatMap(({ files }) => files));
    if (!cwd && read.turns.length > 0)
      throw new Error('its project is not known here. Import again from that folder');
    return { ...read, turns: read.turns.map((turn) => ({ ...turn, where: { ...turn.where, cwd } })) };
  },
});
