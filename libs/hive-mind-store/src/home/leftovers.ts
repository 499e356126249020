import { statSync } from 'node:fs';
import { join } from 'node:path';
import { DAY_MS, listFolder, removeFile } from '@waggle/hive-mind-shim-core/internal';

const FOLDERS = [
  '.',
  'spool',
  'spool-cli',
  'sessions',
  'open',
  'handoffs',
  'sync',
  'health',
  'jobs',
  'erasing',
];
// No writer that is alive leaves its file untouched for this long.
const ABANDONED_MS = 60_000;
const UNREADABLE_MS = 30 * DAY_MS;

/** Removes the half-written files of killed writers, and spool files that have been unreadable for a month. */
export function clearLeftovers(dataDir: string): void {
  for (const folder of FOLDERS.map((name) => join(dataDir, name))) {
    for (const name of listFolder(folder).filter((file) => /\.(\d+\.tmp|unreadable)$/.test(file))) {
      const path = join(folder, name);
      const age = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
      if (age > (name.endsWith('.tmp') ? ABANDONED_MS : UNREADABLE_MS)) removeFile(path);
    }
  }
}
