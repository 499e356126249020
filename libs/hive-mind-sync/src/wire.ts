import { cleanText, type Frame, makeFrame, type NewFrame } from '@waggle/hive-mind-shim-core';
import { FRAME_STATUSES, IMPORTANCES, NOTE_CATEGORIES, truncate } from '@waggle/hive-mind-shim-core/internal';
import { replica } from '@waggle/hive-mind-store/internal';
import * as z from 'zod';

export interface FrameRow extends replica.Cursor {
  revision: number;
  body: unknown;
}

export interface NoteRow extends replica.Cursor {
  project: string;
  author: string;
  status: string;
  reviewed_by: string | null;
  reviewed_at: Date | number | null;
  body: unknown;
}

const MAX_SUMMARY_CHARS = 4000;

const label = z.string().max(4096);
const time = z.iso.datetime();

const frameBody = z.object({
  uid: label.min(1),
  kind: z.enum(['prompt', 'reply', 'note']),
  content: z.string(),
  summary: z.string(),
  importance: z.enum(IMPORTANCES),
  status: z.enum(FRAME_STATUSES),
  tool: label,
  session: label.nullable(),
  parent: label.nullable(),
  project: label.min(1).nullable(),
  author: label.nullable(),
  created_at: time,
  updated_at: time.optional(),
  category: z.enum(NOTE_CATEGORIES).optional(),
  pinned: z.boolean().optional(),
  files: z.array(z.string()).optional(),
  channel: label.optional(),
  sources: z.array(label).optional(),
  reviewed_by: label.optional(),
  reviewed_at: time.optional(),
});

const noteRow = z.object({
  uid: label.min(1),
  project: label.min(1),
  author: label.min(1),
  status: z.enum(FRAME_STATUSES),
  reviewed_by: label.nullable(),
  reviewed_at: z.date().nullable(),
  body: frameBody.pick({ content: true, category: true, tool: true, created_at: true }),
});

/** Rows as one JSON parameter. PostgreSQL's JSON cannot hold a NUL, and one such frame would block all the others. */
export const toJson = (rows: object[]): string =>
  JSON.stringify(rows, (_, value) => (typeof value === 'string' ? value.replaceAll('\0', '') : value));

export const toBody = ({ id, uid, ...body }: Frame): object => body;

/** The frame in a row of the user's own, or undefined if the row holds anything else. */
export function readFrameRow({ uid, body }: FrameRow): NewFrame | undefined {
  const { data } = frameBody.safeParse({ ...(body as object), uid });
  if (!data) return undefined;
  const frame = makeFrame({
    ...data,
    summary: '',
    project: data.project === null ? null : { key: data.project },
  });
  // Summarizing a summary can shorten it, and machines would then differ.
  const summary = truncate(cleanText(data.summary), MAX_SUMMARY_CHARS);
  return frame.content ? { ...frame, summary } : undefined;
}

/** A colleague chooses their own uids. With their name added, none can stand for a frame of anyone else's. */
export const copyUid = ({ uid, author }: NoteRow): string => `${uid}@${author}`;

export const sharedUid = ({ uid, author }: Frame): string => uid.slice(0, -`@${author}`.length);

/** A shared note. Its summary is made here, so that what a model is given is what was reviewed. */
export function readNoteRow(row: NoteRow): NewFrame | undefined {
  const { data } = noteRow.safeParse(row);
  if (!data) return undefined;
  const { body, project, reviewed_by, reviewed_at, ...fields } = data;
  const note = makeFrame({
    ...body,
    ...fields,
    uid: copyUid(row),
    project: { key: project },
    importance: 'important',
    channel: replica.TEAM_CHANNEL,
    reviewed_by: reviewed_by ?? undefined,
    reviewed_at: reviewed_at?.toISOString(),
  });
  return note.content ? note : undefined;
}
