import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { makeFrame, type NewFrame, type Project } from '@waggle/hive-mind-shim-core';
import {
  FRAME_KINDS,
  FRAME_STATUSES,
  IMPORTANCES,
  isRecord,
  NOTE_CATEGORIES,
  safeJsonParse,
} from '@waggle/hive-mind-shim-core/internal';
import { FORMAT_VERSION, identifyProject } from '@waggle/hive-mind-store';
import * as z from 'zod';
import { isCalendarDay } from '../arguments.js';
import type { Place } from '../place.js';
import type { ImportItem } from './ingest.js';
import { type Line, readLines } from './lines.js';

const label = z.string().min(1).max(200);
const withZone = (text: string): string =>
  /\d:\d\d(\.\d+)?$/.test(text) && !/[+-]\d\d:\d\d$/.test(text) ? `${text}Z` : text;
const time = z
  .string()
  .transform(withZone)
  .refine(
    (text) =>
      /^\d{4}-\d\d-\d\d/.test(text) && isCalendarDay(text.slice(0, 10)) && !Number.isNaN(Date.parse(text)),
    'expected an ISO 8601 time',
  )
  .transform((text) => new Date(text).toISOString());

const exportedFrame = z
  .object({
    format: z.number().max(FORMAT_VERSION, 'written by a newer hive-mind; upgrade to read it'),
    id: z.unknown(),
    uid: label,
    kind: z.enum(FRAME_KINDS),
    summary: z.string().min(1),
    importance: z.enum(IMPORTANCES),
    status: z.enum(FRAME_STATUSES),
    tool: label,
    session: z.union([label, z.number().transform(String)]),
    parent: z.union([label, z.number()]),
    project: z.string().min(1).max(4096),
    author: label,
    created_at: time,
    updated_at: time,
    category: z.enum(NOTE_CATEGORIES),
    pinned: z.boolean(),
    files: z.array(z.string()),
    channel: label,
    sources: z.array(label),
    reviewed_by: label,
    reviewed_at: time,
  })
  .partial()
  .extend({ content: z.string() });

const DEFAULT_IMPORTANCE = {
  prompt: 'temporary',
  reply: 'important',
  note: 'normal',
  digest: 'normal',
} as const;
const REMEMBERED_IDS = 10_000;

/** Reads JSON Lines as `export` prints them. Only `content` is required. */
export async function* readExport(
  path: string,
  place: Place,
  onBytes?: (count: number) => void,
): AsyncGenerator<ImportItem> {
  const projects = new Map<string, Project>();
  const uidOfId = new Map<unknown, string>();

  function projectNamed(key: string): Project {
    if (key === place.project.key) return place.project;
    const project =
      projects.get(key) ?? (isAbsolute(key) && existsSync(key) ? identifyProject(key) : { key });
    projects.set(key, project);
    return project;
  }

  function toFrame({ text, garbled }: Line): NewFrame | string {
    if (text === undefined) return 'over 32 MB';
    if (garbled) return 'not valid UTF-8; save the file as UTF-8';
    const line = safeJsonParse(text);
    if (!isRecord(line)) return 'not a JSON object';
    const parsed = exportedFrame.safeParse(
      Object.fromEntries(Object.entries(line).filter(([, value]) => value !== null)),
    );
    if (!parsed.success)
      return parsed.error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`).join('; ');
    const { format, id, parent, project: key, kind = 'note', tool = 'import', ...fields } = parsed.data;
    const project = line.project === null ? null : key ? projectNamed(key) : place.project;
    const frame = makeFrame({
      importance: DEFAULT_IMPORTANCE[kind],
      ...fields,
      kind,
      tool,
      project,
      parent: typeof parent === 'number' ? uidOfId.get(parent) : parent,
    });
    // The same line always gets the same uid, so that importing a file again adds nothing.
    const identity = [
      key ?? project?.fingerprint ?? project?.key,
      kind,
      tool,
      fields.session,
      fields.created_at,
      frame.content,
    ];
    frame.uid =
      fields.uid ?? createHash('sha256').update(JSON.stringify(identity)).digest('hex').slice(0, 32);
    if (uidOfId.size >= REMEMBERED_IDS) uidOfId.delete(uidOfId.keys().next().value);
    uidOfId.set(id, frame.uid);
    return frame.content ? frame : 'content: empty';
  }

  for await (const line of readLines(path, onBytes)) {
    const frame = toFrame(line);
    yield typeof frame === 'string' ? { problem: `${path}, line ${line.number}: ${frame}` } : { frame };
  }
}
