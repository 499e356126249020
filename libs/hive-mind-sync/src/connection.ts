import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join, resolve } from 'node:path';
import { readTextFile, safeJsonParse, writePrivateFile } from '@waggle/hive-mind-shim-core/internal';
import { homeFolder, syncFile } from '@waggle/hive-mind-store/internal';
import { parse } from 'pg-connection-string';
import * as z from 'zod';

const SSL_MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'] as const;

const connectionShape = z.object({
  host: z.string(),
  port: z.coerce.number().int().min(1).max(65_535),
  user: z.string(),
  dbname: z.string(),
  password: z.string().optional(),
  sslmode: z.enum(SSL_MODES),
  sslrootcert: z.string().optional(),
  sslcert: z.string().optional(),
  sslkey: z.string().optional(),
  channel_binding: z.enum(['disable', 'prefer', 'require']).default('prefer'),
  connect_timeout: z.coerce.number().int().min(0).max(3600).default(10),
  application_name: z.string().default('hive-mind'),
  options: z.string().optional(),
});

/** libpq's parameters, all resolved, because a background job has neither the user's variables nor their folder. */
export type Connection = z.infer<typeof connectionShape>;

const VARIABLES: Record<keyof Connection, string> = {
  host: 'PGHOST',
  port: 'PGPORT',
  user: 'PGUSER',
  dbname: 'PGDATABASE',
  password: 'PGPASSWORD',
  sslmode: 'PGSSLMODE',
  sslrootcert: 'PGSSLROOTCERT',
  sslcert: 'PGSSLCERT',
  sslkey: 'PGSSLKEY',
  channel_binding: 'PGCHANNELBINDING',
  connect_timeout: 'PGCONNECT_TIMEOUT',
  application_name: 'PGAPPNAME',
  options: 'PGOPTIONS',
};

const USUAL_FILES = { sslrootcert: 'root.crt', sslcert: 'postgresql.crt', sslkey: 'postgresql.key' };

/** A mistake in the address. Its message never quotes the address, which may hold a password. */
export class AddressError extends Error {}

const MALFORMED =
  'The address must look like postgres://user@host:5432/database. Percent-encode any @ / ? # % in a name or password, or set PGPASSWORD.';

function parametersIn(url: string): Record<string, string | null | undefined> {
  // An @ after the host means that a password was cut short, and its rest would be shown as a database.
  const [, base, query = ''] = /^(postgres(?:ql)?:\/\/[^/?#]*(?:\/[^?#@]*)?)(?:\?([^#@]*))?$/.exec(url) ?? [];
  if (!base) throw new AddressError(MALFORMED);
  // The driver would read sslmode in its own way, so it is not shown the query. To libpq, + is no space.
  const { ssl, ...given } = Object.fromEntries(new URLSearchParams(query.replaceAll('+', '%2B')));
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(VARIABLES, name));
  if (unknown !== undefined || (ssl !== undefined && ssl !== 'true')) {
    throw new AddressError(
      `The address has a parameter that is not supported. It can have: ${Object.keys(VARIABLES).join(', ')}.`,
    );
  }
  try {
    const { host, port, user, password, database } = parse(base);
    return { host, port, user, password, dbname: database, sslmode: ssl && 'require', ...given };
  } catch {
    throw new AddressError(MALFORMED);
  }
}

/** The address first, then the PG* variables, then libpq's defaults. */
export function resolveConnection(url: string, env: NodeJS.ProcessEnv): Connection {
  const given = parametersIn(url);
  const values = Object.fromEntries(
    Object.entries(VARIABLES).map(([name, variable]) => [name, given[name] || env[variable] || undefined]),
  );
  if (!values.host)
    throw new AddressError('Name the server in the address or in PGHOST. PGSERVICE is not read.');
  const trustsSystem = values.sslrootcert === 'system';
  values.port ??= '5432';
  values.user ??= userInfo().username;
  values.dbname ??= values.user;
  values.sslmode ??= trustsSystem ? 'verify-full' : 'prefer';
  if (trustsSystem && values.sslmode !== 'verify-full')
    throw new AddressError('sslrootcert=system needs sslmode=verify-full.');
  for (const [name, usual] of Object.entries(USUAL_FILES)) {
    const path = values[name];
    const fallback = join(homeFolder(env), '.postgresql', usual);
    if (path === undefined && existsSync(fallback)) values[name] = fallback;
    else if (path !== undefined && path !== 'system') values[name] = resolve(path);
  }
  if (values.sslmode === 'verify-ca' && !values.sslrootcert)
    throw new AddressError(
      "sslmode=verify-ca needs sslrootcert, the file with your authority's certificate.",
    );
  const parsed = connectionShape.safeParse(values);
  if (parsed.success) return parsed.data;
  throw new AddressError(
    parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; '),
  );
}

export const serverName = ({ user, host, port, dbname }: Connection): string =>
  `${user}@${host}:${port}/${dbname}`;

export const saveConnection = (dataDir: string, connection: Connection): void =>
  writePrivateFile(syncFile(dataDir, 'connection.json'), JSON.stringify(connection));

export function loadConnection(dataDir: string): Connection {
  const path = syncFile(dataDir, 'connection.json');
  const text = readTextFile(path);
  const { data } = connectionShape.safeParse(safeJsonParse(text ?? ''));
  if (data) return data;
  throw new Error(
    `${text === undefined ? 'Sync is not connected' : `${path} is damaged`}. Run \`hive-mind sync connect <url>\`.`,
  );
}
