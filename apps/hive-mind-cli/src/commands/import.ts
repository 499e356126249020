import { addCommand, output, warn } from '@waggle/hive-mind-hooks-core/cli';
import type { Command } from 'commander';
import { plural } from '../format.js';
import type { ImportReport } from '../import/ingest.js';
import { withStore } from '../place.js';

function describe({ added, known, forgotten, paused, skipped }: ImportReport, dryRun: boolean): string {
  const rest = {
    'already stored': known,
    'forgotten earlier': forgotten,
    'of paused projects': paused,
    unreadable: skipped,
  };
  const leftOut = Object.entries(rest).flatMap(([why, count]) => (count > 0 ? [`${count} ${why}`] : []));
  return `${dryRun ? 'Would import' : 'Imported'} ${plural(added, 'frame')}${leftOut.length > 0 ? `; left out ${leftOut.join(', ')}` : ''}.`;
}

export function addImport(program: Command): void {
  addCommand(program, 'import <file...>', 'read an export')
    .option('--dry-run', 'count, and store nothing')
    .action((files: string[], flags: { json?: boolean; dryRun?: boolean }) =>
      withStore(async (store, place) => {
        const [{ ingest }, { readExport }] = await Promise.all([
          import('../import/ingest.js'),
          import('../import/export-file.js'),
        ]);
        const report = await ingest(
          store,
          files.map((file) => readExport(file, place)),
          flags,
        );
        report.problems.forEach(warn);
        output(flags, report, () => [describe(report, flags.dryRun ?? false)]);
        if (report.skipped > 0 && report.added + report.known + report.forgotten + report.paused === 0)
          process.exitCode = 1;
      }),
    );
}
