// Small files beside the database, which tell what it cannot tell of itself.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTextFile, removeFile, writePrivateFile } from '@waggle/hive-mind-shim-core/internal';

/**
 * `created`: a database has been begun here. `lost`: when one was found missing. `last-id`: the highest frame number
 * that it has given out. `behind`: how many frames it was found to lack. `damaged`: a process has met damage.
 */
type Mark = 'created' | 'lost' | 'last-id' | 'behind' | 'damaged';

const ID_WIDTH = 20;

const pathOf = (dataDir: string, mark: Mark): string => join(dataDir, `memory.${mark}`);

export const hasMark = (dataDir: string, mark: Mark): boolean => existsSync(pathOf(dataDir, mark));
export const readMark = (dataDir: string, mark: Mark): string | undefined =>
  readTextFile(pathOf(dataDir, mark));
export const removeMark = (dataDir: string, mark: Mark): void => removeFile(pathOf(dataDir, mark));

export function writeMark(dataDir: string, mark: Mark, value = new Date().toISOString()): void {
  try {
    const path = pathOf(dataDir, mark);
    // Most hooks write this one. In place and at one width, it spares the disk a truncation or a rename.
    if (mark === 'last-id')
      writeFileSync(path, value.padEnd(ID_WIDTH), { mode: 0o600, flag: existsSync(path) ? 'r+' : 'w' });
    else writePrivateFile(path, value);
  } catch {
    // A disk that cannot be written is reported as such.
  }
}

export const hasLoss = (dataDir: string): boolean => hasMark(dataDir, 'lost') || hasMark(dataDir, 'behind');

export function acknowledgeLoss(dataDir: string): void {
  for (const mark of ['lost', 'behind'] as const) removeMark(dataDir, mark);
  if (!hasMark(dataDir, 'created')) writeMark(dataDir, 'created');
}
