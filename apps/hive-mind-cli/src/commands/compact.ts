import { statSync } from 'node:fs';
import { addCommand, output, pruneSessions } from '@waggle/hive-mind-hooks-core/internal';
import { plural } from '@waggle/hive-mind-shim-core/internal';
import {
  clearLeftovers,
  databasePath,
  finishErasures,
  pruneFrames,
  reclaimSpace,
} from '@waggle/hive-mind-store/internal';
import type { Command } from 'commander';
import { withStore } from '../place.js';

const bytesOnDisk = (dataDir: string): number =>
  ['', '-wal'].reduce(
    (sum, suffix) => sum + (statSync(databasePath(dataDir) + suffix, { throwIfNoEntry: false })?.size ?? 0),
    0,
  );

export function addCompact(program: Command): void {
  addCommand(
    program,
    'compact',
    'remove unanswered prompts over 30 days old, and give disk space back',
  ).action((flags: { json?: boolean }) =>
    withStore((store, { dataDir }) => {
      const bytesBefore = bytesOnDisk(dataDir);
      const pruned = pruneFrames(store);
      pruneSessions(dataDir);
      clearLeftovers(dataDir);
      const obstacle = finishErasures(store);
      if (obstacle) throw new Error(`An erasure is still unfinished: ${obstacle}.`);
      if (!reclaimSpace(store))
        throw new Error('Another process is using the database. Try again when it has finished.');
      const bytesAfter = bytesOnDisk(dataDir);
      const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;
      output(flags, { pruned, bytesBefore, bytesAfter }, () => [
        `Removed ${plural(pruned, 'unanswered prompt')}. The database went from ${megabytes(bytesBefore)} to ${megabytes(bytesAfter)}.`,
      ]);
    }),
  );
}
