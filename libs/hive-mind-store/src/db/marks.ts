// Small files beside the database, which tell what it cannot tell of itself.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  readTextFile,
  removeFile,
  writePrivateFile,
  writeStateFile,
} from '@waggle/hive-mind-shim-core/internal';

/**
 * `created`: a database has been begun here. `lost`: when one was found missing. `last-id`: the highest frame number
 * that it has given out. `behind`: how many frames it was found to lack. `damaged`: a process has met damage.
 */
type Mark = 'created' | 'lost' | 'last-id' | 'behind' | 'damaged';

const pathOf = (dataDir: string, mark: Mark): string => join(dataDir, `memory.${mark}`);

export const hasMark = (dataDir: string, mark: Mark): boolean => existsSync(pathOf(dataDir, mark));
export const readMark = (dataDir: string, mark: Mark): string | undefined =>
  readTextFile(pathOf(dataDir, mark));
export const removeMark = (dataDir: string, mark: Mark): void => removeFile(pathOf(dataDir, mark));

export function writeMark(dataDir: string, mark: Mark, value = new Date().toISOString()): void {
  try {
    if (mark !== 'last-id') writePrivateFile(pathOf(dataDir, mark), value);
    // A folder that the user has removed meanwhile must not come back, to make the next database look behind.
    else if (existsSync(dataDir)) writeStateFile(pathOf(dataDir, mark), value);
  } catch {
    // A disk that cannot be written is reported as such.
  }
}

export const hasLoss = (dataDir: string): boolean => hasMark(dataDir, 'lost') || hasMark(dataDir, 'behind');

export function acknowledgeLoss(dataDir: string): void {
  for (const mark of ['lost', 'behind'] as const) removeMark(dataDir, mark);
  if (!hasMark(dataDir, 'created')) writeMark(dataDir, 'created');
}
