import type { Frame, NewFrame } from '@waggle/hive-mind-shim-core';
import { FIELD_NAMES, FIELDS } from '@waggle/hive-mind-shim-core/internal';
import type { SqlValue } from './sqlite.js';
import type { Store } from './store.js';

/** A frame's values in the order of its columns. */
export function toValues(frame: Omit<NewFrame, 'project'>, columns = FIELD_NAMES): SqlValue[] {
  return columns.map((name) => {
    const value = frame[name] ?? null;
    if (FIELDS[name].type === 'flag') return Number(value === true);
    if (value === null || typeof value === 'string') return value;
    return Object.keys(value).length > 0 ? JSON.stringify(value) : null;
  });
}

export function toFrame(row: Record<string, SqlValue>): Frame {
  const frame: Record<string, unknown> = { id: row.id };
  for (const name of FIELD_NAMES) {
    const { type, absent } = FIELDS[name];
    const value = row[name];
    if (!value && absent === 'omitted') continue;
    const isJson = type === 'labels' || type === 'texts' || type === 'facts';
    frame[name] = isJson ? JSON.parse(String(value)) : type === 'flag' || value;
    // The order of an export's keys is kept from release to release.
    if (name === 'created_at') frame.project = row.project;
  }
  return frame as unknown as Frame;
}

const SELECT =
  'SELECT f.*, (SELECT project FROM origins WHERE id = f.origin) AS project FROM frames f WHERE ';

/** `clauses` is the SQL after WHERE, with the frames table as `f`. */
export const selectFrames = ({ db }: Store, clauses: string, ...values: SqlValue[]): Frame[] =>
  db.all<Record<string, SqlValue>>(SELECT + clauses, ...values).map(toFrame);

/** SQL for "in the list that is bound as one JSON array", which has no limit on its length. */
export const IN_LIST = 'IN (SELECT value FROM json_each(?))';
