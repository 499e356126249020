import { addCommand, output, print } from '@waggle/hive-mind-hooks-core/internal';
import { plural } from '@waggle/hive-mind-shim-core/internal';
import { dataFolder } from '@waggle/hive-mind-store';
import {
  damagedFolder,
  discardUnreadable,
  isSemanticOn,
  redate,
  type Repair,
  repairStore,
} from '@waggle/hive-mind-store/internal';
import type { Command } from 'commander';
import { agrees } from '../arguments.js';
import { drainSpool, withStore } from '../place.js';
import { indexNow } from '../semantic/catch-up.js';
import { importHistory, importLines } from './import.js';

interface Flags {
  json?: boolean;
  import?: boolean;
  dates?: boolean;
}

function describe({ keptAt, recovered, lost, setAside }: Repair & { setAside: number }): string[] {
  const loss =
    lost === null
      ? 'How many were lost cannot be told.'
      : `${plural(lost, 'frame')} ${lost === 1 ? 'was' : 'were'} lost.`;
  return [
    ...(keptAt
      ? [
          `Recovered ${plural(recovered, 'frame')} into a new database. ${loss}`,
          `The damaged one is kept at ${keptAt}.`,
        ]
      : [`The database is sound.${lost === 0 ? '' : ` ${loss}`}`]),
    ...(setAside > 0
      ? [
          `Moved ${plural(setAside, 'spool file')} that held no readable frame to ${damagedFolder(dataFolder())}.`,
        ]
      : []),
  ];
}

export function addRepair(program: Command): void {
  addCommand(program, 'repair', 'check the database; keep a damaged one aside and recover what it holds')
    .option('--import', "then import the tools' own history, to fill what was lost")
    .option('--dates', 'give frames from the future the date at which they were stored; set the clock first')
    .action(async (flags: Flags) => {
      const repaired = repairStore(dataFolder());
      const problem = await drainSpool(dataFolder());
      const repair = { ...repaired, setAside: problem ? 0 : discardUnreadable(dataFolder()) };
      // A loss is told only once, so no later trouble may swallow it.
      if (problem)
        throw new Error([...(repair.keptAt || repair.lost !== 0 ? describe(repair) : []), problem].join(' '));
      if (!flags.json) print(...describe(repair));
      if (isSemanticOn(dataFolder())) await withStore(indexNow);
      const redated = flags.dates ? await withStore(redate) : undefined;
      const imported = flags.import ? await importHistory() : undefined;
      output(flags, { ...repair, redated, imported }, () => [
        ...(redated === undefined ? [] : [`Dated ${plural(redated, 'frame')} anew.`]),
        ...(imported ? importLines(imported) : []),
      ]);
      if (flags.json || imported || (repair.lost === 0 && repair.setAside === 0)) return;
      if (process.stdin.isTTY && (await agrees("Import the tools' own history, to fill the hole?")))
        print(...importLines(await importHistory()));
      else print("`hive-mind import` brings back the turns that the tools' own history still has.");
    });
}
