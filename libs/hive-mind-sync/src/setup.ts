// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- the package has no types, and importers compile this file
/// <reference path="./pgpass.d.ts" />
import { removeFile } from '@waggle/hive-mind-shim-core/internal';
import { readSyncState, syncFile, type Team } from '@waggle/hive-mind-store/internal';
import pg, { type Client } from 'pg';
import pgpass from 'pgpass';
import { withClient } from './client.js';
import { loadConnection, resolveConnection, saveConnection, serverName } from './connection.js';
import { prepareSchema, requireSchema, unlessLatest } from './schema.js';
import { roleOf, whileLocked, writeState } from './sync.js';
import { teamsOf } from './team.js';

export interface Connected {
  server: string;
  role: string;
  encrypted: boolean;
  createdSchema: boolean;
  /** The version that an older schema was raised to. */
  raisedSchema?: number;
  /** The version of an older schema that this role may not raise. */
  oldSchema?: number;
  ownsSchema?: boolean;
  /** Whether row-level security binds this role. Without it, the role can read everyone's frames. */
  restricted?: boolean;
  /** The other login roles that can read this one's frames, besides superusers and the schema's owner. */
  unrestrictedRoles?: string[];
  teams: Team[];
}

async function checkServer(client: Client): Promise<void> {
  const { rows } = await client.query<{ version: string; encoding: string }>(
    "SELECT current_setting('server_version') AS version, current_setting('server_encoding') AS encoding",
  );
  const { version = '', encoding } = rows[0] ?? {};
  if (parseInt(version) < 15) throw new Error(`it runs PostgreSQL ${version}, and 15 or later is needed`);
  if (encoding !== 'UTF8')
    throw new Error(`its encoding is ${encoding}. Create a database with ENCODING 'UTF8'`);
}

type RowSecurity = Pick<Connected, 'ownsSchema' | 'restricted' | 'unrestrictedRoles'>;

/** Some providers give BYPASSRLS to every role that their console makes. A role can also take on one that it is in. */
async function rowSecurity(client: Client): Promise<RowSecurity> {
  const { rows } = await client.query<RowSecurity>(
    `SELECT tableowner = session_user AS "ownsSchema", row_security_active('hive_mind.frames') AS restricted, ARRAY(
       SELECT rolname::text FROM pg_roles login
       WHERE rolcanlogin AND NOT rolsuper AND rolname NOT IN (session_user, tableowner)
         AND has_database_privilege(login.oid, current_database(), 'CONNECT')
         AND EXISTS (SELECT FROM pg_roles above WHERE pg_has_role(login.oid, above.oid, 'MEMBER')
           AND (above.rolbypassrls OR above.rolsuper OR above.rolname = tableowner))
       ORDER BY 1) AS "unrestrictedRoles"
     FROM pg_tables WHERE (schemaname, tablename) = ('hive_mind', 'frames')`,
  );
  return { ...rows[0] };
}

/** Checks the server, prepares its schema and only then saves the connection. It sends no frames. */
export async function connect(dataDir: string, url: string): Promise<Connected> {
  const connection = resolveConnection(url, process.env);
  connection.password ??= await new Promise<string | undefined>((done) =>
    pgpass({ ...connection, database: connection.dbname }, done),
  );
  const server = serverName(connection);
  const found = await withClient(connection, async (client) => {
    await checkServer(client);
    const [role, schema] = [await roleOf(client), await prepareSchema(client)];
    return {
      role,
      createdSchema: schema.found === 0,
      raisedSchema: schema.found > 0 && schema.found < schema.left ? schema.left : undefined,
      oldSchema: unlessLatest(schema.left),
      encrypted: Boolean(client.ssl),
      ...(await rowSecurity(client)),
      teams: await teamsOf(client, role),
    };
  });
  await whileLocked(dataDir, () => {
    const { lastError, failures, ...before } = readSyncState(dataDir);
    writeState(dataDir, {
      ...(before.server === server && before),
      server,
      role: found.role,
      teams: found.teams,
      oldSchema: found.oldSchema,
    });
    saveConnection(dataDir, connection);
  });
  return { server, ...found };
}

/** Removes the connection and its password. Memory stays, here and on the server. */
export function disconnect(dataDir: string): Promise<void> {
  removeFile(syncFile(dataDir, 'connection.json'));
  // A sync that is under way ends first.
  return whileLocked(dataDir, () => removeFile(syncFile(dataDir, 'state.json')));
}

/**
 * Starts or stops sharing the user's notes in a project, from all of their machines.
 * It shares what the server holds, so sync before starting.
 */
export async function setSharing(dataDir: string, project: string, sharing: boolean): Promise<void> {
  const missing = await withClient(loadConnection(dataDir), async (client) => {
    await requireSchema(client);
    const me = await roleOf(client);
    const values = [project, me].map((value) => pg.escapeLiteral(value)).join(', ');
    const join = `INSERT INTO hive_mind.members (project, member) VALUES (${values})`;
    const isAdmin = await client.query("SELECT WHERE has_table_privilege('hive_mind.members', 'INSERT')");
    if (sharing && isAdmin.rowCount === 1) await client.query(`${join} ON CONFLICT DO NOTHING`);
    const { rowCount } = await client.query(
      'UPDATE hive_mind.members SET sharing = $3 WHERE project = $1 AND member = $2',
      [project, me, sharing],
    );
    return rowCount === 0 ? join : undefined;
  });
  if (missing && sharing)
    throw new Error(`You are no member of ${project}. Ask the administrator to run: ${missing};`);
}
