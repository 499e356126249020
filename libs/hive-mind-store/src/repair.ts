import { copyFileSync, existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { makePrivateFolder, type NewFrame, removeFile } from '@waggle/hive-mind-shim-core';
import { databasePath } from './data-folder.js';
import { toFrame } from './rows.js';
import { type Database, openDatabase, type SqlValue } from './sqlite.js';
import { acknowledgeLoss, describeStoreError, openStore, type Store } from './store.js';
import { setTracking, toTracking } from './sync/tracking.js';
import { saveFrame } from './write.js';

type Row = Record<string, SqlValue>;

/** What is wrong with the database, if anything. `deep` reads every page. A server lends the store that it has `open`. */
export function checkStore(
  dataDir: string,
  { deep = false, open }: { deep?: boolean; open?: Store } = {},
): string | undefined {
  let store: Store | undefined;
  try {
    store = open ?? openStore(dataDir);
    const verdict = deep ? store.db.get<Row>('PRAGMA quick_check(1)')?.quick_check : 'ok';
    return verdict === 'ok' ? undefined : describeStoreError(new Error(`malformed: ${verdict}`), dataDir);
  } catch (error) {
    return describeStoreError(error, dataDir);
  } finally {
    if (!open) store?.close();
  }
}

function readable(db: Database, sql: string, ...values: SqlValue[]): Row[] | undefined {
  try {
    return db.all(sql, ...values);
  } catch {
    return undefined;
  }
}

/** Every row that can still be reached, stepping over damaged pages one id at a time. */
function* survivingRows(db: Database): Generator<Row> {
  const lastId = readable(db, "SELECT seq FROM sqlite_sequence WHERE name = 'frames'")?.[0]?.seq;
  const stretch = 200;
  for (let start = 0; start < Number(lastId ?? Infinity); start += stretch) {
    const ids = Array.from({ length: stretch }, (_, i) => start + i + 1);
    const rows =
      readable(db, 'SELECT * FROM frames WHERE id > ? AND id <= ?', start, start + stretch) ??
      ids.flatMap((id) => readable(db, 'SELECT * FROM frames WHERE id = ?', id) ?? []);
    if (rows.length === 0 && lastId === undefined) return;
    yield* rows;
  }
}

function salvage(damaged: Database, store: Store): number {
  // Without this, SQLite refuses a file that is shorter than its header says.
  damaged.exec('PRAGMA writable_schema = ON');
  const origins = new Map((readable(damaged, 'SELECT * FROM origins') ?? []).map((row) => [row.id, row]));
  const projectOf = ({ origin }: Row): NewFrame['project'] => {
    const { project, root, fingerprint, repository } = origins.get(origin) ?? {
      project: `recovered-${origin}`,
    };
    if (origin === 0) return null;
    return {
      key: String(project),
      root: root?.toString(),
      fingerprint: fingerprint?.toString(),
      repository: !!repository,
    };
  };
  return store.db.transaction(() => {
    for (const { uid = null, forgotten_at = null } of readable(damaged, 'SELECT * FROM tombstones') ?? []) {
      store.db.run('INSERT OR IGNORE INTO tombstones (uid, forgotten_at) VALUES (?, ?)', uid, forgotten_at);
    }
    let recovered = 0;
    for (const row of survivingRows(damaged)) {
      try {
        const saved = saveFrame(store, { ...toFrame(row), project: projectOf(row) });
        if (saved.outcome !== 'added') continue;
        recovered++;
        const { revision, edited } = toTracking(row);
        const { project, synced_as } = origins.get(row.origin) ?? {};
        if (synced_as && synced_as !== project) edited.project = '';
        setTracking(store, saved.id, { revision, edited, unsent: 1 });
      } catch {
        // A row that is itself garbled stays in the file that is kept aside.
      }
    }
    return recovered;
  });
}

/** Moves a damaged database aside, never deleting it, and copies what can be read into a new one. */
export function repairStore(dataDir: string): { keptAt: string | null; recovered: number } {
  const problem = checkStore(dataDir, { deep: true });
  if (problem && !problem.includes('is damaged')) throw new Error(problem);
  acknowledgeLoss(dataDir);
  if (!problem) return { keptAt: null, recovered: 0 };

  const folder = join(dataDir, 'damaged', new Date().toISOString().replace(/[:.]/g, '-'));
  const [path, keptAt] = [databasePath(dataDir), databasePath(folder)];
  makePrivateFolder(folder);
  if (existsSync(`${path}-wal`)) copyFileSync(`${path}-wal`, `${keptAt}-wal`);
  for (const suffix of ['-wal', '-shm']) removeFile(path + suffix);
  renameSync(path, keptAt);

  const store = openStore(dataDir);
  const damaged = openDatabase(keptAt, { readOnly: true });
  try {
    return { keptAt, recovered: salvage(damaged, store) };
  } finally {
    damaged.close();
    store.close();
    acknowledgeLoss(dataDir);
  }
}
