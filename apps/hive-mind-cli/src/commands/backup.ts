import { statSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { addCommand, output, UsageError } from '@waggle/hive-mind-hooks-core/internal';
import { errorMessage, plural } from '@waggle/hive-mind-shim-core/internal';
import { countFrames } from '@waggle/hive-mind-store';
import { backUp, checkStore, restoreBackup } from '@waggle/hive-mind-store/internal';
import type { Command } from 'commander';
import { withStore } from '../place.js';

export function addBackup(program: Command): void {
  addCommand(program, 'backup <file>', "write every project's memory to one file")
    .option('--force', 'replace the file if it is there')
    .action((file: string, flags: { json?: boolean; force?: boolean }) =>
      withStore((store, { dataDir }) => {
        const path = resolve(file);
        const there = statSync(path, { throwIfNoEntry: false });
        if (path.startsWith(resolve(dataDir) + sep))
          throw new UsageError(`A backup in ${dataDir} would be lost with it. Name a file elsewhere.`);
        if (there && !there.isFile()) throw new UsageError(`${path} is not a file. Name the file to write.`);
        if (there && !flags.force)
          throw new UsageError(`${path} is there already. Add --force to replace it.`);
        // As when a scheduled job lacks HIVE_MIND_DATA_DIR.
        const frames = countFrames(store, { project: 'all' });
        if (there && frames === 0)
          throw new Error(
            `The memory in ${dataDir} is empty, so ${path} was left as it is. Delete it first if you mean to replace it.`,
          );
        try {
          backUp(store, path);
        } catch (error) {
          throw new Error(
            checkStore(dataDir, { deep: true, open: store }) ??
              `Cannot write ${path}: ${errorMessage(error)}.`,
            { cause: error },
          );
        }
        output(flags, { path, frames }, () => [
          `Wrote ${plural(frames, 'frame')} to ${path}. \`hive-mind restore\` reads it.`,
        ]);
      }),
    );
  addCommand(program, 'restore <file>', 'add what a backup has and the memory lacks').action(
    (file: string, flags: { json?: boolean }) =>
      withStore((store) => {
        const { restored, total } = restoreBackup(store, resolve(file));
        output(flags, { restored, total }, () => [
          `Restored ${plural(restored, 'frame')}${total > restored ? `; left out ${total - restored} that are stored already or were forgotten since` : ''}.`,
        ]);
      }),
  );
}
