// What reading git's and ssh's files has in common. None of them need be there, or be sound.
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { fromHome } from '@waggle/hive-mind-shim-core/internal';
import { homeFolder } from './data-folder.js';

export function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export const readLine = (path: string): string | undefined =>
  orNothing(() => readFileSync(path, 'utf8').trim());

export const realPath = (path: string): string => orNothing(() => realpathSync.native(path)) ?? resolve(path);

/** How deep files may include each other, which they can do in a circle. */
export const MAX_INCLUDES = 4;

/** A config's text. Reading a named pipe would outlast a hook's deadline. */
export const readConfig = (path: string): string =>
  (orNothing(() => statSync(path, { throwIfNoEntry: false }))?.isFile() && readLine(path)) || '';

export const withHome = (path: string): string => fromHome(path, () => homeFolder(process.env));

/** Whether a text fits a pattern with `*` and `?`, in any case. */
export function fits(text: string, pattern: string): boolean {
  const source = pattern
    .replace(/[.+^${}()|[\]\\]/g, '\\$&')
    .replace(/\*+/g, '.*')
    .replaceAll('?', '.');
  return new RegExp(`^${source}$`, 'i').test(text);
}
