import {
  closeSync,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  unlinkSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { errorCode, safeJsonParse } from './values.js';

/** Runs a file operation, giving undefined where the file is not there. */
export function unlessMissing<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

export function encodingOf(start: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if (start[0] === 0xff && start[1] === 0xfe) return 'utf-16le';
  return start[0] === 0xfe && start[1] === 0xff ? 'utf-16be' : 'utf-8';
}

/** Text as editors save it: UTF-8, or UTF-16 behind a byte order mark. Every leading mark is dropped. */
export function decodeText(bytes: Buffer): string {
  const encoding = encodingOf(bytes);
  const text = encoding === 'utf-8' ? bytes.toString() : new TextDecoder(encoding).decode(bytes);
  return text.replace(/^\uFEFF+/, '');
}

/** Many of these are missing, and an exception costs more than a look. */
export const readTextFile = (path: string): string | undefined =>
  unlessMissing(() => statSync(path, { throwIfNoEntry: false }) && decodeText(readFileSync(path)));

/** Undefined for a file that is missing or is no JSON. */
export const readJsonFile = (path: string): unknown => safeJsonParse(readTextFile(path) ?? '');

/** A path with the home folder in place of a leading `~`. */
export const fromHome = (path: string, home: () => string): string =>
  path.startsWith('~') ? path.replace(/^~(?=$|[\\/])/, home) : path;

export const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

export const listFolder = (path: string): string[] => unlessMissing(() => readdirSync(path)) ?? [];

export const removeFile = (path: string): void => unlessMissing(() => unlinkSync(path));

export const makePrivateFolder = (path: string): void =>
  void mkdirSync(path, { recursive: true, mode: 0o700 });

/** Replaces a file of ours in one step, so that a reader sees the old content or the new. */
export function writePrivateFile(path: string, data: string | Uint8Array, mode = 0o600): void {
  const temporary = `${path}.${process.pid}.tmp`;
  if (!existsSync(dirname(path))) makePrivateFolder(dirname(path));
  try {
    writeFileSync(temporary, data, { mode });
    renameSync(temporary, path);
  } catch (error) {
    removeFile(temporary);
    throw error;
  }
}

const PAGE_BYTES = 4096;

function overwritePage(path: string, page: string): boolean {
  try {
    const file = openSync(path, 'r+');
    try {
      return fstatSync(file).size === PAGE_BYTES && writeSync(file, page) === PAGE_BYTES;
    } finally {
      closeSync(file);
    }
  } catch {
    return false;
  }
}

/**
 * For the files that most hooks write. Replacing one makes the system flush it, which costs a millisecond. So a text
 * that fits is filled up with spaces to one page, and written over the last in one call, which no kill can tear.
 */
export function writeStateFile(path: string, text: string): void {
  const room = PAGE_BYTES - Buffer.byteLength(text);
  const padded = text + ' '.repeat(Math.max(0, room));
  if (room < 0 || !existsSync(path) || !overwritePage(path, padded)) writePrivateFile(path, padded);
}
