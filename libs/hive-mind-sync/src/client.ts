import { readFileSync } from 'node:fs';
import type { ConnectionOptions } from 'node:tls';
import { errorCode, errorMessage } from '@waggle/hive-mind-shim-core/internal';
import pg, { type Client } from 'pg';
import { type Connection, serverName } from './connection.js';

const QUERY_TIMEOUT_MS = 120_000;
const INT8 = 20;
const UNBOUND = 'channel_binding is require, which needs SSL and SCRAM authentication';

/** As libpq checks: the chain whenever there is an authority to check it by, the name only for verify-full. */
function tlsOptions({ sslmode, sslrootcert, sslcert, sslkey }: Connection): ConnectionOptions {
  const read = (path?: string): Buffer | undefined =>
    path && path !== 'system' ? readFileSync(path) : undefined;
  const files = { ca: read(sslrootcert), cert: read(sslcert), key: read(sslkey) };
  if (sslmode === 'verify-full') return { ...files, rejectUnauthorized: true };
  return { ...files, rejectUnauthorized: files.ca !== undefined, checkServerIdentity: () => undefined };
}

async function connectOnce(connection: Connection, encrypted: boolean): Promise<Client> {
  const { host, port, user, dbname, password, options, application_name, channel_binding } = connection;
  // The driver binds the channel where it can, but cannot be told to insist.
  const mustBind = channel_binding === 'require';
  let [offersBinding, provedItself] = [false, false];
  const client = new pg.Client({
    ...{ host, port, user, options, application_name, database: dbname },
    // As a function, so that the driver does not look for one in the environment.
    password() {
      if (mustBind && !offersBinding) throw new Error(UNBOUND);
      if (password === undefined) throw new Error('it asks for a password, and none was given');
      return password;
    },
    ssl: encrypted && tlsOptions(connection),
    sslnegotiation: 'postgres',
    enableChannelBinding: channel_binding !== 'disable',
    connectionTimeoutMillis: connection.connect_timeout * 1000,
    query_timeout: QUERY_TIMEOUT_MS,
    keepAlive: true,
  });
  client.connection.on('message', ({ name, mechanisms }: { name: string; mechanisms?: string[] }) => {
    if (name === 'authenticationSASLFinal') provedItself = true;
    offersBinding = encrypted && mechanisms?.includes('SCRAM-SHA-256-PLUS') === true;
  });
  client.setTypeParser(INT8, Number);
  // A lost connection also fails the next query, which reports it.
  client.on('error', () => undefined);
  try {
    await client.connect();
    if (mustBind && !provedItself) throw new Error(UNBOUND);
    return client;
  } catch (error) {
    client.connection.stream.destroy();
    throw error;
  }
}

const NO_TLS = 'does not support SSL';
const REFUSED_BY_HBA = '28000';

/** The driver has no `prefer` or `allow`, so the second try that those modes make is made here. */
async function connect(connection: Connection): Promise<Client> {
  const { host, sslmode } = connection;
  if (host.startsWith('/')) return connectOnce(connection, false);
  const encrypted = sslmode !== 'disable' && sslmode !== 'allow';
  try {
    return await connectOnce(connection, encrypted);
  } catch (error) {
    const otherWayMayWork = errorMessage(error).includes(NO_TLS) || errorCode(error) === REFUSED_BY_HBA;
    if (!otherWayMayWork || (sslmode !== 'prefer' && sslmode !== 'allow')) throw error;
    return connectOnce(connection, !encrypted).catch((second) => {
      throw errorMessage(second).includes(NO_TLS) ? error : second;
    });
  }
}

const ADVICE: [RegExp, string][] = [
  [/password/, 'Run `hive-mind sync connect` with the password in the address, PGPASSWORD or ~/.pgpass'],
  [/certificate|SSL/, 'Check sslmode and sslrootcert'],
  [/permission denied for database "/, 'Ask the administrator to grant this role CONNECT'],
  [
    /permission denied for database|must be owner/,
    "Have the database's owner run `hive-mind sync connect` first",
  ],
  [
    /^\S+ E[A-Z_]{3,}|^E[A-Z]{3,}$|timeout|terminat|system is/i,
    'Check that it is running and can be reached. Nothing is lost meanwhile',
  ],
];

function explain(error: unknown, connection: Connection): Error {
  // Trying several addresses of one host fails with a code and no message.
  const cause = error instanceof AggregateError ? String(errorCode(error)) : errorMessage(error);
  const advice = ADVICE.find(([pattern]) => pattern.test(cause))?.[1];
  const message = `Sync with ${serverName(connection)} failed: ${cause.replace(/\.$/, '')}.${advice ? ` ${advice}.` : ''}`;
  return new Error(message, { cause: error });
}

export async function withClient<T>(
  connection: Connection,
  work: (client: Client) => Promise<T>,
): Promise<T> {
  let client: Client | undefined;
  try {
    client = await connect(connection);
    return await work(client);
  } catch (error) {
    client?.connection.stream.destroy();
    throw explain(error, connection);
  } finally {
    await client?.end();
  }
}

export async function inTransaction<T>(client: Client, work: () => Promise<T>): Promise<T> {
  // A laptop that is shut in the middle must not hold its locks for long.
  await client.query(
    "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '30s'",
  );
  try {
    const result = await work();
    await client.query('COMMIT');
    return result;
  } catch (error) {
    await client.query('ROLLBACK').catch(() => undefined);
    throw error;
  }
}
