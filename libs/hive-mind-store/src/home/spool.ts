import { existsSync, renameSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { NewFrame } from '@waggle/hive-mind-shim-core';
import {
  type Field,
  FIELD_NAMES,
  FIELDS,
  isFacts,
  isRecord,
  listFolder,
  makePrivateFolder,
  readJsonFile,
  readTextFile,
  removeFile,
  stableHash,
  writePrivateFile,
} from '@waggle/hive-mind-shim-core/internal';
import { damagedFolder } from './data-folder.js';
import { withoutForgottenValues } from './forgotten-values.js';
import { hiddenIn, type TextEdit } from './frame-text.js';

/** Frames for the embedded store wait in `spool`, those for an external CLI in `spool-cli`. */
const SPOOLS = ['spool', 'spool-cli'] as const;
export type SpoolName = (typeof SPOOLS)[number];

const MAX_SPOOLED_FRAMES = 10_000;

const waiting = (dataDir: string, spool: SpoolName): string[] =>
  listFolder(join(dataDir, spool))
    .filter((name) => name.endsWith('.json'))
    .sort()
    .map((name) => join(dataDir, spool, name));

function fits(value: unknown, { type, absent }: Field): boolean {
  if (value === undefined || value === null) return absent !== undefined;
  if (typeof type !== 'string') return type.includes(value as string);
  if (type === 'labels' || type === 'texts')
    return Array.isArray(value) && value.every((item) => typeof item === 'string');
  if (type === 'time') return typeof value === 'string' && !Number.isNaN(Date.parse(value));
  return type === 'facts' ? isFacts(value) : typeof value === (type === 'flag' ? 'boolean' : 'string');
}

const isProject = (value: unknown): boolean =>
  isRecord(value) &&
  typeof value.key === 'string' &&
  [value.root ?? '', value.fingerprint ?? ''].every((text) => typeof text === 'string');

function readSpooled(path: string): NewFrame | undefined {
  const frame = statSync(path, { throwIfNoEntry: false })?.isFile() && readJsonFile(path);
  const isFrame = isRecord(frame) && FIELD_NAMES.every((name) => fits(frame[name], FIELDS[name]));
  return isFrame && frame.content && (frame.project === null || isProject(frame.project))
    ? (frame as NewFrame)
    : undefined;
}

/** The files that held no frame, and were set aside so that those after them could be stored. */
export const unreadableSpooled = (dataDir: string): string[] =>
  SPOOLS.flatMap((spool) =>
    listFolder(join(dataDir, spool))
      .filter((name) => name.endsWith('.unreadable'))
      .map((name) => join(dataDir, spool, name)),
  );

export const spoolDepth = (dataDir: string, spool: SpoolName = 'spool'): number =>
  waiting(dataDir, spool).length;

/** Keeps a frame that could not be stored, one file each so that writers need no lock. Gives its undo. */
export function spoolFrame(dataDir: string, frame: NewFrame, spool: SpoolName = 'spool'): () => void {
  if (spoolDepth(dataDir, spool) >= MAX_SPOOLED_FRAMES) {
    throw new Error(`the spool is full at ${MAX_SPOOLED_FRAMES} frames, so new turns are not kept`);
  }
  const path = join(dataDir, spool, `${Date.parse(frame.created_at)}-${stableHash(frame.uid)}.json`);
  writePrivateFile(path, JSON.stringify(withoutForgottenValues(dataDir, frame)));
  return () => removeFile(path);
}

/**
 * Hands waiting frames to `save`, oldest first, until `until` (a Date.now() time). A file goes only after its
 * frame is saved, and saves are idempotent, so each arrives exactly once even if the replay is killed.
 */
export async function replaySpool(
  dataDir: string,
  save: (frame: NewFrame) => unknown,
  { spool = 'spool', until = Infinity }: { spool?: SpoolName; until?: number } = {},
): Promise<number> {
  let replayed = 0;
  for (const path of waiting(dataDir, spool)) {
    const frame = readSpooled(path);
    if (frame) {
      await save(frame);
      removeFile(path);
      replayed++;
    } else if (existsSync(path)) {
      renameSync(path, `${path}.unreadable`);
    }
    if (Date.now() > until) break;
  }
  return replayed;
}

const everyFile = (dataDir: string): string[] =>
  SPOOLS.flatMap((spool) =>
    listFolder(join(dataDir, spool))
      .map((name) => join(dataDir, spool, name))
      .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile()),
  );

export const spooledUidsOf = (dataDir: string, projectKey: string): string[] =>
  everyFile(dataDir).flatMap((path) => {
    const frame = readSpooled(path);
    return frame?.project?.key === projectKey ? frame.uid : [];
  });

/** Whether an edit would hide anything in a file that is no frame, read as it is or with JSON's escapes undone. */
function holdsSecret(raw: string, edit: TextEdit): boolean {
  const unescaped = raw.replace(/\\["\\nrt]/g, (escape) => String(JSON.parse(`"${escape}"`)));
  return [raw, unescaped].some((text) => hiddenIn(text, edit) !== text);
}

/** Edits the waiting frames, and removes the torn files that would need it. Gives how many files that is. */
export function editSpooled(dataDir: string, edit: TextEdit, { dryRun = false } = {}): number {
  let count = 0;
  for (const path of everyFile(dataDir)) {
    const frame = readSpooled(path);
    const edited = frame && edit(frame);
    if (edited ? edited === frame : !holdsSecret(readTextFile(path) ?? '', edit)) continue;
    count++;
    if (dryRun) continue;
    if (edited) writePrivateFile(path, JSON.stringify(edited));
    else removeFile(path);
  }
  return count;
}

/** Removes these frames and the notes drawn from them. By name too, which reaches a file that is half-written. */
export function eraseSpooled(dataDir: string, uids: ReadonlySet<string>): void {
  const paths = everyFile(dataDir);
  const hashes = new Set(paths.length > 0 ? [...uids].map(stableHash) : []);
  for (const path of paths) {
    const frame = readSpooled(path);
    const drawnFrom = frame?.kind === 'note' ? [frame.parent, ...(frame.sources ?? [])] : [];
    const hash = /-(\w+)\.json[.\w]*$/.exec(path)?.[1] ?? '';
    if (hashes.has(hash) || drawnFrom.some((uid) => uid && uids.has(uid))) removeFile(path);
  }
}

/** Moves the unreadable files to where damaged databases are kept, and gives how many. */
export function discardUnreadable(dataDir: string): number {
  const paths = unreadableSpooled(dataDir);
  if (paths.length > 0) makePrivateFolder(damagedFolder(dataDir));
  for (const path of paths) renameSync(path, join(damagedFolder(dataDir), basename(path)));
  return paths.length;
}
