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

/** `values` are those of `FIELD_NAMES`, then the id and the project. */
function fromValues(values: readonly (SqlValue | undefined)[]): Frame {
  const frame: Record<string, unknown> = { id: values[FIELD_NAMES.length] };
  FIELD_NAMES.forEach((name, i) => {
    const value = values[i];
    const { type, absent } = FIELDS[name];
    if (!value && absent === 'omitted') return;
    const isJson = type === 'labels' || type === 'texts' || type === 'facts';
    frame[name] = isJson ? JSON.parse(String(value)) : type === 'flag' || value;
    // The order of an export's keys is kept from release to release.
    if (name === 'created_at') frame.project = values[FIELD_NAMES.length + 1];
  });
  return frame as unknown as Frame;
}

export const toFrame = (row: Record<string, SqlValue>): Frame =>
  fromValues([...FIELD_NAMES, 'id', 'project'].map((name) => row[name]));

// The driver takes longer over each column than SQLite does to pack the short ones into one.
const SELECT = `SELECT content, json_array(${FIELD_NAMES.map((name) => (name === 'content' ? 'NULL' : name)).join(', ')},
  id, (SELECT project FROM origins WHERE id = f.origin)) AS packed FROM frames f WHERE `;

/** `clauses` is the SQL after WHERE, with the frames table as `f`. */
export const selectFrames = ({ db }: Store, clauses: string, ...values: SqlValue[]): Frame[] =>
  db.all<{ content: string; packed: string }>(SELECT + clauses, ...values).map(({ content, packed }) => {
    const frame = fromValues(JSON.parse(packed));
    frame.content = content;
    return frame;
  });

/** SQL for "in the list that is bound as one JSON array", which has no limit on its length. */
export const IN_LIST = 'IN (SELECT value FROM json_each(?))';
