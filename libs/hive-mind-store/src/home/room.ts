import { statfsSync } from 'node:fs';
import { sizeOf } from '@waggle/hive-mind-shim-core/internal';
import { databasePath } from './data-folder.js';

const SLACK_BYTES = 1_000_000;

/** Why the disk cannot take a rewrite of the database, which makes one copy aside and another in the WAL. */
export function lackOfRoom(dataDir: string): string | undefined {
  // A rewrite begins by moving the WAL into the database, which then needs no more than the larger of the two.
  const [main, wal] = [sizeOf(databasePath(dataDir)), sizeOf(`${databasePath(dataDir)}-wal`)];
  const needed = 2 * Math.max(main, wal) - Math.min(main, wal) + SLACK_BYTES;
  const { blocks, bavail, bsize } = statfsSync(dataDir);
  // Some network and virtual file systems give no figures.
  if (blocks === 0 || bavail * bsize >= needed) return undefined;
  return `the disk of ${dataDir} is too full to rewrite the database. Free ${Math.ceil((needed - bavail * bsize) / 1e6)} MB`;
}
