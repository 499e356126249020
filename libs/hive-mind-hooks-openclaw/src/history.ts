import { basename, join } from 'node:path';
import {
  eventsFrom,
  type History,
  type ImportContext,
  inDatabase,
  isRecord,
  listFolder,
  type Machine,
  NO_TURNS,
  pickStringFromObject as pickString,
  pickValue,
  readJsonFile,
  type TranscriptReader,
} from '@waggle/hive-mind-hooks-core';
import { isPrivateSession } from './audience.js';
import { readConfig } from './config.js';
import { entriesOf } from './database.js';
import { databaseIn, paths } from './paths.js';
import { readTranscript } from './transcript.js';

const agentsOf = (machine: Machine): string[] => listFolder(join(paths(machine).home, 'agents'));

const SESSIONS = `SELECT session_id, session_key FROM session_windows
  WHERE coalesce(chat_type, 'direct') = 'direct' AND session_scope NOT IN ('group', 'channel')
    AND spawned_by IS NULL AND hook_external_content_source IS NULL ORDER BY created_at`;

const isLocal = (channel: string | undefined): boolean => (channel ?? 'webchat') === 'webchat';

let index: { path: string; sessions: [string, unknown][] } | undefined;

/** Before 2026.7.2, files with an index. Only that says who could write in one, so a file that it lacks stays out. */
function reader(file = '', context?: ImportContext): TranscriptReader {
  const path = join(file, '../sessions.json');
  if (index?.path !== path) {
    const listed = readJsonFile(path);
    index = { path, sessions: Object.entries(isRecord(listed) ? listed : {}) };
  }
  const [key, entry] =
    index.sessions.find(([, one]) => `${pickString(one, 'sessionId')}.jsonl` === basename(file)) ?? [];
  if (!key)
    return {
      ...NO_TURNS,
      finish() {
        throw new Error('sessions.json does not say whose chat this was');
      },
    };
  const isPrivate =
    isPrivateSession(key) &&
    (pickValue(entry, 'chatType') ?? 'direct') === 'direct' &&
    !pickValue(entry, 'spawnedBy');
  const channels = ['channel', 'lastChannel', 'origin.provider'].map((field) => pickString(entry, field));
  // The index has only a session's latest channel.
  const configured = context && pickValue(readConfig(paths(context.machine).configPath), 'channels');
  const hasNoChannel = channels.every(isLocal) && Object.keys(configured ?? {}).length === 0;
  return isPrivate ? readTranscript({ key, isLocal: hasNoChannel }) : NO_TURNS;
}

export const history: History = {
  folders: (machine) =>
    agentsOf(machine).map((agent) => join(paths(machine).home, 'agents', agent, 'sessions')),
  isSession: (path) => !path.endsWith('.trajectory.jsonl'),
  // Without its index, a file does not say whose it is.
  recognises: () => false,
  reader,
  read: eventsFrom(readTranscript),
  stores: (machine) => agentsOf(machine).map((agent) => databaseIn(paths(machine).home, agent)),
  sessionsIn: inDatabase(function* (database) {
    for (const row of database.rows(SESSIONS)) {
      const [name, key] = [String(row.session_id), String(row.session_key)];
      if (isPrivateSession(key))
        yield { name, reader: readTranscript({ key }), records: entriesOf(database, name, 'oldest') };
    }
  }),
};
