import { spawn } from 'node:child_process';
import { type FrameFields, makeFrame } from '@waggle/hive-mind-shim-core';
import * as local from '@waggle/hive-mind-store';
import { readSyncStatus } from '@waggle/hive-mind-store/internal';
import { CLI, cliUser, scratchHome } from '@waggle/hive-mind-testing';
import { type Postgres, startPostgres } from '@waggle/hive-mind-testing/postgres';
import { connect, syncNow } from './index.js';
import { MIGRATIONS } from './schema-sql.js';

export const API = 'example.com/acme/api';

/** The tally of a sync that had nothing to do. */
export const NOTHING = { sent: 0, received: 0, skipped: 0 };

/** A home with a clone of the team's project. `run` is the built command; the rest works in this process. */
export function newMachine(role = 'alice') {
  const box = scratchHome();
  const cwd = box.repository('api', `https://${API}.git`);
  const { inStore } = box;
  const frameOf = (content: string, fields?: Partial<FrameFields>) =>
    makeFrame({ content, tool: 'codex', project: local.identifyProject(cwd), ...fields });
  /** A frame, or this colleague's copy of Alice's. */
  const get = (uid: string) =>
    inStore((store) => local.getFrame(store, uid) ?? local.getFrame(store, `${uid}@alice`));
  return {
    ...cliUser(box, cwd),
    place: { dataDir: box.dataDir, cwd, project: local.identifyProject(cwd) },
    inStore,
    get,
    launch: (...args: string[]) =>
      spawn(process.execPath, [CLI, ...args], { cwd, env: box.env, stdio: 'ignore' }),
    add(content: string, fields?: Partial<FrameFields>) {
      const frame = frameOf(content, fields);
      inStore((store) => local.saveFrame(store, frame));
      return frame.uid;
    },
    addMany(count: number, words: string) {
      const frames = Array.from({ length: count }, (_, i) => frameOf(`${words} ${i}`, { kind: 'reply' }));
      inStore((store) =>
        store.db.transaction(() => frames.forEach((frame) => local.saveFrame(store, frame))),
      );
    },
    edit: (uid: string, changes: local.FrameChanges) =>
      inStore((store) => local.updateFrame(store, get(uid)?.id ?? 0, changes)),
    review: (uid: string, verdict: 'accepted' | 'rejected' | 'archived') =>
      inStore((store) => local.reviewNote(store, get(uid)?.id ?? 0, verdict, role)),
    forget: (...uids: string[]) =>
      inStore((store) =>
        local.forgetFrames(
          store,
          uids.map((uid) => get(uid)?.uid ?? uid),
        ),
      ),
    async sync() {
      const store = local.openStore(box.dataDir);
      return syncNow(store).finally(store.close);
    },
    status: () => readSyncStatus(box.dataDir),
    contents: () => box.contents().sort(),
    /** Every field that two machines of one person must agree on. */
    memory: () => Object.fromEntries(box.frames().map(({ id, updated_at, ...frame }) => [frame.uid, frame])),
  };
}

export type Machine = ReturnType<typeof newMachine>;

export async function syncAll(...machines: Machine[]) {
  for (const machine of machines) await machine.sync();
}

/** One server for the spec file, and a function that sets up Alice's two machines and Bob's in a new database. */
export function useServer(settings?: Record<string, string>) {
  let server: Postgres;
  beforeAll(async () => {
    server = await startPostgres({ fsync: 'off', ...settings });
    await server.addRoles('alice', 'bob', 'carol');
  });
  afterAll(() => server?.remove());

  async function newTeam({ schema = MIGRATIONS.length } = {}) {
    const database = await server.addDatabase();
    const sql = async (role: string, text: string, values?: unknown[]) =>
      (await server.sql(role, database, text, values)).rows;
    async function join(role: string) {
      const machine = newMachine(role);
      await connect(machine.box.dataDir, server.url(role, database));
      return machine;
    }
    const older = [
      'CREATE SCHEMA hive_mind',
      ...MIGRATIONS.slice(0, schema),
      `UPDATE hive_mind.format SET version = ${schema}`,
    ];
    if (schema < MIGRATIONS.length) await sql('admin', older.join(';'));
    else await connect(scratchHome().dataDir, server.url('admin', database));
    await sql('admin', "INSERT INTO hive_mind.members (project, member) VALUES ($1, 'alice'), ($1, 'bob')", [
      API,
    ]);
    const [laptop, desktop, bob] = [await join('alice'), await join('alice'), await join('bob')];
    return {
      ...{ server, database, sql, join, laptop, desktop, bob },
      /** Makes Carol a member of the project, and gives her machine. */
      async addCarol() {
        await sql('admin', "INSERT INTO hive_mind.members (project, member) VALUES ($1, 'carol')", [API]);
        return join('carol');
      },
      /** All text on the server, as its administrator sees it. */
      dump: async () =>
        JSON.stringify(
          await sql('admin', 'SELECT body FROM hive_mind.frames UNION ALL SELECT body FROM hive_mind.notes'),
        ),
      /** Takes a backup, and gives the function that restores it. */
      async backUp() {
        const copy = await server.addDatabase(database);
        return async () => {
          await server.sql('postgres', 'postgres', `DROP DATABASE ${database} WITH (FORCE)`);
          await server.sql('postgres', 'postgres', `ALTER DATABASE ${copy} RENAME TO ${database}`);
        };
      },
    };
  }
  return { newTeam, server: () => server };
}
