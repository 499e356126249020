import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export type SqlValue = string | number | null;
type Bound = SqlValue | Uint8Array;

/** All that the product asks of a SQLite driver. */
export interface Database {
  exec(sql: string): void;
  run(sql: string, ...values: Bound[]): { changes: number; lastInsertRowid: number };
  get<Row>(sql: string, ...values: Bound[]): Row | undefined;
  all<Row>(sql: string, ...values: Bound[]): Row[];
  /** Takes the write lock at once, so that a busy store fails before any work. Nested calls join the outer one. */
  transaction<T>(work: () => T): T;
  close(): void;
}

interface NativeStatement {
  run(...values: Bound[]): { changes: number; lastInsertRowid: number };
  all(...values: Bound[]): unknown[];
}

interface NativeDatabase {
  readonly isTransaction: boolean;
  exec(sql: string): void;
  prepare(sql: string): NativeStatement;
  close(): void;
}

interface Addon {
  DatabaseSync: new (path: string, options: { timeout: number; readOnly: boolean }) => NativeDatabase;
}

/** The native library: the copy staged beside a bundle, else the driver package's build for this system. */
export function sqliteBinaryPath(): string {
  const staged = join(import.meta.dirname ?? dirname(fileURLToPath(import.meta.url)), 'sqlite.node');
  if (existsSync(staged)) return staged;
  const entry = createRequire(import.meta.url).resolve('@photostructure/sqlite');
  const finder: { path(folder: string): string } = createRequire(entry)('node-gyp-build');
  return finder.path(dirname(dirname(entry)));
}

let addon: Addon | undefined;

// The driver's JavaScript wrapper would cost a hook more than its query does.
function loadAddon(): Addon {
  const loaded = { exports: {} };
  process.dlopen(loaded, sqliteBinaryPath());
  return loaded.exports as Addon;
}

/** SQLite plans a statement again whenever a bare parameter after LIMIT or LIKE is bound. */
const plannedOnce = (sql: string): string =>
  sql.replaceAll('LIMIT ?', 'LIMIT +?').replaceAll('LIKE ?', 'LIKE +?');

export function openDatabase(path: string, { lockWaitMs = 5000, readOnly = false } = {}): Database {
  addon ??= loadAddon();
  const native = new addon.DatabaseSync(path, { timeout: lockWaitMs, readOnly });
  const statements = new Map<string, NativeStatement>();
  const prepared = (sql: string): NativeStatement => {
    let statement = statements.get(sql);
    if (!statement) statements.set(sql, (statement = native.prepare(plannedOnce(sql))));
    return statement;
  };
  const all = <Row>(sql: string, ...values: Bound[]): Row[] => prepared(sql).all(...values) as Row[];
  return {
    all,
    get: <Row>(sql: string, ...values: Bound[]) => all<Row>(sql, ...values)[0],
    run: (sql, ...values) => prepared(sql).run(...values),
    exec: (sql) => native.exec(sql),
    close: () => native.close(),
    transaction(work) {
      if (native.isTransaction) return work();
      native.exec('BEGIN IMMEDIATE');
      try {
        const result = work();
        native.exec('COMMIT');
        return result;
      } finally {
        if (native.isTransaction) native.exec('ROLLBACK');
      }
    },
  };
}

export const isBusy = (error: unknown): boolean =>
  /database (table )?is locked|is locked by another process/.test(String(error));
