import { addCommand, output } from '@waggle/hive-mind-hooks-core/internal';
import { dataFolder } from '@waggle/hive-mind-store';
import { repairStore } from '@waggle/hive-mind-store/internal';
import type { Command } from 'commander';
import { plural } from '../format.js';
import { drainSpool } from '../place.js';

export function addRepair(program: Command): void {
  addCommand(
    program,
    'repair',
    'check the database; keep a damaged one aside and recover what it holds',
  ).action(async (flags: { json?: boolean }) => {
    const { keptAt, recovered } = repairStore(dataFolder());
    const problem = await drainSpool(dataFolder());
    if (problem) throw new Error(problem);
    output(flags, { keptAt, recovered }, () =>
      keptAt
        ? [
            `Recovered ${plural(recovered, 'frame')} into a new database.`,
            `The damaged one is kept at ${keptAt}.`,
          ]
        : ['The database is sound.'],
    );
  });
}
