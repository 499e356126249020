import { join, sep } from 'node:path';
import {
  listFolder,
  pickNumber,
  pickStringFromObject,
  pickValue,
  readJsonFile,
  safeJsonParse,
} from '@waggle/hive-mind-shim-core/internal';
import { inDatabase, NO_SESSION_FILES } from '../history-parts.js';
import type { History, StoredSession } from '../history.js';
import type { HostDatabase, Row } from '../runtime/host-database.js';
import { databasePath, dataFolder, messagesOf } from './database.js';
import type { MessagePartsHost } from './host.js';
import { readTranscript } from './transcript.js';

const SESSIONS = `SELECT id, directory, title, revert, permission, time_created FROM session
  WHERE parent_id IS NULL ORDER BY time_created`;

/** A fork does not name its parent, whose first message has the same time as its own. */
const ORIGINAL = `SELECT id FROM session AS earlier WHERE time_created < ?2 AND EXISTS (SELECT 1 FROM message
  WHERE session_id = earlier.id AND time_created = (SELECT min(time_created) FROM message WHERE session_id = ?1))
  ORDER BY time_created LIMIT 1`;

function sessionOf(host: MessagePartsHost, database: HostDatabase, row: Row): StoredSession {
  const [id, created] = [String(row.id), Number(row.time_created)];
  const [revert, permission] = [row.revert, row.permission].map((text) => safeJsonParse(String(text)));
  const isCopy =
    database.rows('SELECT 1 FROM message WHERE session_id = ? AND time_created < ? LIMIT 1', id, created)
      .length > 0;
  const original = isCopy ? pickStringFromObject(database.rows(ORIGINAL, id, created)[0], 'id') : undefined;
  return {
    name: id,
    reader: readTranscript(host, { ...row, revert, permission, time: { created } }, original),
    records: messagesOf(database, id),
  };
}

const createdAt = (value: unknown): number => pickNumber(value, 'time.created') || 0;

const documentsIn = (folder: string): unknown[] =>
  listFolder(folder)
    .filter((name) => name.endsWith('.json'))
    .sort()
    .map((name) => readJsonFile(join(folder, name)));

function* messagesUnder(storage: string, session: string): Generator<unknown> {
  for (const info of documentsIn(join(storage, 'message', session)).sort(
    (a, b) => createdAt(a) - createdAt(b),
  ))
    yield info && { info, parts: documentsIn(join(storage, 'part', pickStringFromObject(info, 'id') ?? '')) };
}

/** The older layout has a file for each session, message and part. They can remain after the move to the database. */
function* inStorage(host: MessagePartsHost, storage: string): Generator<StoredSession> {
  const sessions = listFolder(join(storage, 'session')).flatMap((project) =>
    documentsIn(join(storage, 'session', project)),
  );
  sessions.sort((a, b) => createdAt(a) - createdAt(b));
  for (const session of sessions.filter((one) => !pickValue(one, 'parentID'))) {
    const [name, title] = ['id', 'title'].map((field) => pickStringFromObject(session, field));
    const original = sessions.find((one) => title?.startsWith(`${pickValue(one, 'title')} (fork #`));
    yield {
      name: name ?? 'a session',
      reader: readTranscript(host, session, pickStringFromObject(original, 'id')),
      records: name ? messagesUnder(storage, name) : [undefined],
    };
  }
}

export function historyOf(host: MessagePartsHost): History {
  const inDatabaseFile = inDatabase(function* (database) {
    for (const row of database.rows(SESSIONS)) yield sessionOf(host, database, row);
  });
  // Each build channel has a database of its own.
  const isStore = (name: string): boolean =>
    name === 'storage' || (name.startsWith(host.name) && /^(-.+)?\.db$/.test(name.slice(host.name.length)));
  return {
    ...NO_SESSION_FILES,
    stores({ env }) {
      const folder = dataFolder(host, env);
      const others = listFolder(folder).filter(isStore).sort();
      return [...new Set([databasePath(host, env), ...others.map((name) => join(folder, name))])];
    },
    sessionsIn: (store, context) =>
      store.endsWith(`${sep}storage`) ? inStorage(host, store) : inDatabaseFile(store, context),
  };
}
