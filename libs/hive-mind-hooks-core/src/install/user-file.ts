import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import {
  encodingOf,
  errorCode,
  errorMessage,
  removeFile,
  unlessMissing,
} from '@waggle/hive-mind-shim-core/internal';

const MAX_CONFIG_BYTES = 64 * 1024 * 1024;
const BOM = '\uFEFF';

export const sha256 = (data: string | Buffer): string => createHash('sha256').update(data).digest('hex');

/** Where a write must land: the end of any chain of links, even one whose last link dangles. */
export function followLinks(path: string): string {
  const real = unlessMissing(() => fs.realpathSync(path));
  if (real) return real;
  if (!unlessMissing(() => fs.lstatSync(path))?.isSymbolicLink()) return path;
  return followLinks(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)));
}

export function readUserFile(path: string): Buffer | undefined {
  const stats = unlessMissing(() => fs.statSync(path));
  if (stats && !stats.isFile()) throw new Error(`${path} is not a file.`);
  if (stats && stats.size > MAX_CONFIG_BYTES)
    throw new Error(`${path} is over 64 MB, so it was left untouched.`);
  return stats && fs.readFileSync(path);
}

/** Runs a codec on a file's text, without its BOM, and names the file in any error. */
export function withText<T>(
  path: string,
  bytes: Buffer | undefined,
  use: (text: string, bom: string) => T,
): T {
  try {
    if (bytes && (encodingOf(bytes) !== 'utf-8' || bytes.includes(0)))
      throw new Error('it is UTF-16; save it as UTF-8');
    if (bytes && !isUtf8(bytes)) throw new Error('it is not valid UTF-8; save it as UTF-8');
    const text = bytes?.toString() ?? '';
    return text.startsWith(BOM) ? use(text.slice(1), BOM) : use(text, '');
  } catch (error) {
    throw new Error(
      `Cannot use ${path}: ${errorMessage(error).replace(/\.$/, '')}. It was left untouched; mend it and try again.`,
      { cause: error },
    );
  }
}

/** One name, used under the install lock, so that the next run clears away what a killed one left. */
const temporaryFor = (target: string): string => join(dirname(target), `.${basename(target)}.hive-mind-tmp`);

export const clearTemporary = (path: string): void => removeFile(temporaryFor(followLinks(path)));

/** A rename would replace a read-only file without complaint, against its owner's wish. */
export function assertWritable(path: string): void {
  const target = followLinks(path);
  try {
    unlessMissing(() => fs.accessSync(target, fs.constants.W_OK));
    unlessMissing(() => fs.accessSync(dirname(target), fs.constants.W_OK));
  } catch (error) {
    throw new Error(
      `${path} cannot be written (${errorCode(error)}). Make it and its folder writable, and try again.`,
      { cause: error },
    );
  }
}

/** Replaces a file in one step, through any link, keeping its mode and owner. A new file is private. */
export function writeUserFile(path: string, data: string | Buffer): void {
  const target = followLinks(path);
  const temporary = temporaryFor(target);
  const before = unlessMissing(() => fs.statSync(target));
  removeFile(temporary);
  const descriptor = fs.openSync(temporary, 'wx', 0o600);
  try {
    try {
      fs.writeFileSync(descriptor, data);
      if (before) fs.fchmodSync(descriptor, before.mode & 0o7777);
      if (before && process.getuid?.() === 0) fs.fchownSync(descriptor, before.uid, before.gid);
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
    fs.renameSync(temporary, target);
  } finally {
    removeFile(temporary);
  }
}

/** The folders that writing these files would create, deepest first. */
export function missingFolders(paths: readonly string[]): string[] {
  const missing = new Set<string>();
  for (const path of paths) {
    for (let folder = dirname(followLinks(path)); !fs.existsSync(folder); folder = dirname(folder))
      missing.add(folder);
  }
  return [...missing].sort((a, b) => b.length - a.length);
}

export function removeIfEmpty(folder: string): void {
  try {
    fs.rmdirSync(folder);
  } catch {
    // Somebody else has put something in it, or it has gone already.
  }
}
