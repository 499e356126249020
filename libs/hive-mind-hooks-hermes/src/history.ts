import { join } from 'node:path';
import {
  type History,
  type HostDatabase,
  type ImportContext,
  inDatabase,
  listFolder,
  NO_SESSION_FILES,
  pickStringFromObject as pickString,
  pickValue,
  type Row,
  safeJsonParse,
  timeOf,
} from '@waggle/hive-mind-hooks-core';
import { isListed } from './adapter.js';
import { withFirstTimes } from './copies.js';
import { columnsAmong, databaseIn, messagesOf } from './database.js';
import { folderOf, LOCAL_PLATFORMS } from './folder.js';
import { paths } from './paths.js';
import { readTranscript, type Setting } from './transcript.js';

const WANTED = 'id source user_id chat_type cwd git_branch started_at parent_session_id model_config';

/** Undefined for a session that is not the user's own. */
function settingOf(
  [row = {}, ...forebears]: Row[],
  { settings, machine }: ImportContext,
): Setting | undefined {
  const [source = 'cli', parent, chat = 'dm'] = ['source', 'parent_session_id', 'chat_type'].map((name) =>
    pickString(row, name),
  );
  const isLocal = LOCAL_PLATFORMS.includes(source);
  const isOwnChat =
    !['cron', 'subagent'].includes(source) &&
    ['dm', 'direct', 'private'].includes(chat) &&
    isListed(source, row.user_id, settings);
  if (!(isLocal || isOwnChat) || pickValue(safeJsonParse(String(row.model_config)), '_delegate_from'))
    return undefined;
  // A branch records no folder of its own.
  const cwd = [row, ...forebears].map((one) => pickString(one, 'cwd')).find(Boolean);
  return {
    session: String(row.id),
    where: isLocal ? { cwd: folderOf(source, cwd, machine.env), branch: pickString(row, 'git_branch') } : {},
    channel: isLocal ? undefined : source,
    parent: parent ? { id: parent, began: timeOf(Number(row.started_at) * 1000) ?? '' } : undefined,
  };
}

/** A session, its parent, and so on. */
function lineOf(row: Row, all: ReadonlyMap<unknown, Row>): Row[] {
  const line = new Set([row]);
  for (const one of line) line.add(all.get(one.parent_session_id) ?? row);
  return [...line];
}

function rowsOf(database: HostDatabase, [row, ...forebears]: Row[]): Iterable<Row> {
  const isAfresh =
    forebears.length === 0 || pickValue(safeJsonParse(String(row?.model_config)), '_reset_from');
  return withFirstTimes(
    messagesOf(database, String(row?.id), 'oldest'),
    isAfresh ? undefined : { rows: rowsOf(database, forebears), began: Number(row?.started_at) },
  );
}

export const history: History = {
  ...NO_SESSION_FILES,
  stores(machine) {
    const { home } = paths(machine);
    return [home, ...listFolder(join(home, 'profiles')).map((name) => join(home, 'profiles', name))].map(
      databaseIn,
    );
  },
  sessionsIn: inDatabase(function* (database, context) {
    const sql = `SELECT ${columnsAmong(database, 'sessions', WANTED)} FROM sessions ORDER BY started_at`;
    const all = new Map(Array.from(database.rows(sql), (row) => [row.id, row]));
    for (const row of all.values()) {
      const line = lineOf(row, all);
      const setting = settingOf(line, context);
      if (setting)
        yield {
          name: setting.session,
          reader: readTranscript(setting),
          records: rowsOf(database, line),
        };
    }
  }),
};
