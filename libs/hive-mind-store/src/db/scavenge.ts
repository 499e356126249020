// Reads a damaged database a page at a time, so that losing its header or a branch costs only what was on that page.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { unlessMissing } from '@waggle/hive-mind-shim-core/internal';
import { type Database, openDatabase, type SqlValue } from './sqlite.js';

export type Row = Record<string, SqlValue>;

// The numbers in this file are from https://sqlite.org/fileformat.html.
const PAGE = 4096;
const TABLE_LEAF = 0x0d;
const CHANGE_COUNTER = 24;

function readable(db: Database, sql: string, ...values: SqlValue[]): Row[] | undefined {
  try {
    return db.all(sql, ...values);
  } catch {
    return undefined;
  }
}

/** SQLite would discard the WAL of a file whose start is gone. */
function applyWal(path: string, file: number): void {
  const wal = unlessMissing(() => fs.readFileSync(`${path}-wal`)) ?? Buffer.alloc(0);
  const lastPage = (fs.fstatSync(file).size + wal.length) / PAGE + 2 ** 18;
  for (let at = 32; at + 24 + PAGE <= wal.length; at += 24 + PAGE) {
    const page = wal.readUInt32BE(at);
    const isCurrent = wal.subarray(at + 8, at + 16).equals(wal.subarray(16, 24));
    if (isCurrent && page > 0 && page <= lastPage) fs.writeSync(file, wal, at + 24, PAGE, (page - 1) * PAGE);
  }
}

/** Makes the header say that there is no WAL, and that the file is as long as it is. */
function plainHeader(file: number): void {
  fs.writeSync(file, Buffer.from([1, 1]), 0, 2, 18);
  fs.writeSync(file, Buffer.alloc(4), 0, 4, 28);
}

function readSmallTables(path: string): Omit<Remains, 'rows'> {
  const db = openDatabase(path, { readOnly: true });
  try {
    const [origins] = readable(db, 'SELECT total(frames) AS frames FROM origins') ?? [];
    return {
      tombstones: readable(db, 'SELECT * FROM tombstones') ?? [],
      frameCount: origins && Number(origins.frames),
    };
  } finally {
    db.close();
  }
}

/** A first page that knows of one table, `page`, whose columns take any value. */
function firstPage(path: string, columns: readonly string[]): Buffer {
  const db = openDatabase(path);
  db.exec(
    `PRAGMA page_size = ${PAGE}; CREATE TABLE page (id INTEGER PRIMARY KEY, ${columns.slice(1).join(', ')})`,
  );
  db.close();
  return fs.readFileSync(path).subarray(0, PAGE);
}

/** Makes a page the whole of the table, whose root is page 2, and has SQLite read it. */
function rowsOfPage(db: Database, file: number, page: Buffer): Row[] {
  const changes = Buffer.alloc(4);
  fs.readSync(file, changes, 0, 4, CHANGE_COUNTER);
  changes.writeUInt32BE(changes.readUInt32BE() + 1);
  fs.writeSync(file, changes, 0, 4, CHANGE_COUNTER);
  fs.writeSync(file, page, 0, PAGE, PAGE);
  return (
    readable(db, 'SELECT * FROM page') ??
    (readable(db, 'SELECT id FROM page') ?? []).flatMap(
      ({ id = null }) => readable(db, 'SELECT * FROM page WHERE id = ?', id) ?? [],
    )
  );
}

function readPage(file: number, number: number): Buffer {
  const page = Buffer.alloc(PAGE);
  fs.readSync(file, page, 0, PAGE, (number - 1) * PAGE);
  return page;
}

export interface Remains {
  tombstones: Row[];
  frameCount?: number;
  /** The rows of every table that has row ids, all under the column names that were asked for. */
  rows(): Generator<Row>;
}

/** Lends what can be read of a database. It works on a copy in `scratch`, and leaves the file as it is. */
export function scavenge<T>(
  path: string,
  scratch: string,
  columns: readonly string[],
  use: (remains: Remains) => T,
): T {
  const copy = join(scratch, 'copy.db');
  fs.rmSync(scratch, { recursive: true, force: true });
  fs.mkdirSync(scratch, { mode: 0o700 });
  fs.copyFileSync(path, copy);
  const file = fs.openSync(copy, 'r+');
  let db: Database | undefined;
  try {
    applyWal(path, file);
    const pages = Math.floor(fs.fstatSync(file).size / PAGE);
    // SQLite refuses a whole file in which a table begins past the end.
    fs.ftruncateSync(file, Math.max(pages, 64) * PAGE);
    plainHeader(file);
    const small = readSmallTables(copy);
    fs.writeSync(file, firstPage(join(scratch, 'first.db'), columns), 0, PAGE, 0);
    plainHeader(file);
    const second = readPage(file, 2);
    const grafted = (db = openDatabase(copy, { readOnly: true }));
    grafted.exec('PRAGMA cell_size_check = ON');
    function* rows(): Generator<Row> {
      for (let number = 2; number <= pages; number++) {
        const page = number === 2 ? second : readPage(file, number);
        if (page[0] === TABLE_LEAF) yield* rowsOfPage(grafted, file, page);
      }
    }
    return use({ ...small, rows });
  } finally {
    db?.close();
    fs.closeSync(file);
    // Windows keeps a file that the driver has yet to let go of, which then stays beside the damaged database.
    fs.rm(scratch, { recursive: true, force: true }, () => undefined);
  }
}
