import { type ChildProcess, execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { listFolder } from '@waggle/hive-mind-shim-core/internal';
import pg from 'pg';
import { freePort } from './free-port.js';

/** The password of every role. It needs percent-encoding, and no output may ever hold it. */
export const PASSWORD = 'made-up p@ss/word#1';

/** A real server of the caller's own, on loopback. `admin` is no superuser, as on a hosted service. */
export interface Postgres {
  port: number;
  /** The server's self-signed certificate, for the name `localhost`. */
  certificate: string;
  url(role: string, database: string, host?: string): string;
  login(role: string, database: string): Promise<pg.Client>;
  sql(role: string, database: string, text: string, values?: unknown[]): Promise<pg.QueryResult>;
  addRoles(...roles: string[]): Promise<void>;
  /** A new database that `admin` owns: empty, or a copy of another. */
  addDatabase(template?: string): Promise<string>;
  /** Plain SQL that makes the database's content again, under whichever role runs it. */
  dump(database: string): string;
  start(): Promise<void>;
  /** Stops at once, as in a crash. */
  stop(): Promise<void>;
  remove(): Promise<void>;
}

function findBinaries(): string {
  const debian = listFolder('/usr/lib/postgresql').sort((a, b) => Number(b) - Number(a));
  const folder = [
    spawnSync('pg_config', ['--bindir'], { encoding: 'utf8' }).stdout?.trim(),
    ...debian.map((version) => `/usr/lib/postgresql/${version}/bin`),
  ].find((candidate) => candidate && fs.existsSync(join(candidate, 'initdb')));
  if (!folder)
    throw new Error('No PostgreSQL server was found. Install one, as with `apt-get install postgresql`.');
  return folder;
}

/** PostgreSQL refuses to run as root. */
function unprivileged(): { uid: number; gid: number } | undefined {
  const id = (flag: string): number => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return process.getuid?.() === 0 ? { uid: id('-u'), gid: id('-g') } : undefined;
}

export async function startPostgres(settings: Record<string, string> = {}): Promise<Postgres> {
  const [binaries, port, user] = [findBinaries(), await freePort(), unprivileged()];
  // Root's own temporary folder may be closed to other users.
  const root = fs.mkdtempSync(join(user ? '/tmp' : tmpdir(), 'hive-mind-postgres-'));
  if (user) fs.chownSync(root, user.uid, user.gid);
  const options = { ...user, cwd: root, env: { PATH: process.env.PATH, LC_ALL: 'C' } };
  const run = (program: string, args: string): unknown =>
    execFileSync(program, args.split(' '), { ...options, stdio: 'pipe' });
  fs.writeFileSync(join(root, 'password'), PASSWORD);
  run(join(binaries, 'initdb'), '-D data -U postgres -E UTF8 -A scram-sha-256 --pwfile password --no-sync');
  run(
    'openssl',
    'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=localhost -addext subjectAltName=DNS:localhost -keyout data/server.key -out data/server.crt',
  );
  fs.chmodSync(join(root, 'data/server.key'), 0o600);
  const flags = Object.entries({
    port,
    listen_addresses: '127.0.0.1',
    unix_socket_directories: '',
    ...settings,
  });

  let child: ChildProcess | undefined;
  let databases = 0;
  const crash = (): unknown => child?.kill('SIGQUIT');
  process.once('exit', crash);
  const server: Postgres = {
    port,
    certificate: join(root, 'data/server.crt'),
    url: (role, database, host = '127.0.0.1') =>
      `postgres://${role}:${encodeURIComponent(PASSWORD)}@${host}:${port}/${database}`,
    async login(role, database) {
      const client = new pg.Client({
        host: '127.0.0.1',
        port,
        user: role,
        password: PASSWORD,
        database,
        ssl: false,
      });
      await client.on('error', () => undefined).connect();
      return client;
    },
    async sql(role, database, text, values) {
      const client = await server.login(role, database);
      return client.query(text, values).finally(() => client.end());
    },
    async addRoles(...roles) {
      const statements = roles.map((role) => `CREATE ROLE ${role} LOGIN PASSWORD '${PASSWORD}'`);
      await server.sql('postgres', 'postgres', statements.join(';'));
    },
    async addDatabase(template = 'template1') {
      const name = `memory${++databases}`;
      await server.sql('postgres', 'postgres', `CREATE DATABASE ${name} OWNER admin TEMPLATE ${template}`);
      return name;
    },
    dump: (database) =>
      execFileSync(join(binaries, 'pg_dump'), ['--inserts', '--no-owner', server.url('admin', database)], {
        ...options,
        encoding: 'utf8',
      })
        // Its comments, and the commands that only psql knows.
        .replace(/^(--|\\).*\n/gm, '')
        .replace(/\n{3,}/g, '\n\n'),
    async start() {
      const log = fs.openSync(join(root, 'log'), 'a');
      const args = ['-D', 'data', ...flags.map(([name, value]) => `--${name}=${value}`)];
      child = spawn(join(binaries, 'postgres'), args, { ...options, stdio: ['ignore', log, log] });
      fs.closeSync(log);
      for (
        const giveUp = Date.now() + 30_000;
        child.exitCode === null && Date.now() < giveUp;
        await sleep(50)
      )
        if (await server.sql('postgres', 'postgres', 'SELECT').catch(() => false)) return;
      throw new Error(`PostgreSQL did not start:\n${fs.readFileSync(join(root, 'log'), 'utf8')}`);
    },
    async stop() {
      if (child?.exitCode === null && crash()) await once(child, 'exit');
    },
    async remove() {
      await server.stop();
      fs.rmSync(root, { recursive: true, force: true });
    },
  };
  await server.start();
  await server.addRoles('admin');
  return server;
}
