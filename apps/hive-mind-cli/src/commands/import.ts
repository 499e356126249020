import type { HookTool, Machine } from '@waggle/hive-mind-hooks-core';
import { addCommand, output, warn } from '@waggle/hive-mind-hooks-core/internal';
import { plural } from '@waggle/hive-mind-shim-core/internal';
import { settingsAt } from '@waggle/hive-mind-store/internal';
import type { Command } from 'commander';
import { toolNamed } from '../choose-tools.js';
import { countSessions } from '../import/find-history.js';
import type { Counts, ImportReport } from '../import/ingest.js';
import type { Imported } from '../import/sources.js';
import { withStore, withStoreIfAny } from '../place.js';

function describeImport(report: Counts, dryRun: boolean): string {
  const { added, known, mended, retired, forgotten, paused, skipped } = report;
  const done = [
    `${dryRun ? 'Would import' : 'Imported'} ${plural(added, 'frame')}`,
    mended > 0 && `${dryRun ? 'mend' : 'mended'} ${mended}`,
    retired > 0 && `${dryRun ? 'retire' : 'retired'} ${retired} stored by mistake`,
  ].filter(Boolean);
  const rest = {
    'already stored': known - mended,
    'forgotten earlier': forgotten,
    'of paused projects or with capture off': paused,
    unreadable: skipped,
  };
  const leftOut = Object.entries(rest).flatMap(([why, count]) => (count > 0 ? [`${count} ${why}`] : []));
  return `${done.join(', ')}${leftOut.length > 0 ? `; left out ${leftOut.join(', ')}` : ''}.`;
}

/** A line for each tool, unless the total says it all. */
function toolLines({ tools = {} }: ImportReport, dryRun: boolean): string[] {
  const shares = Object.entries(tools).map(([name, counts]) => ({ ...toolNamed(name), counts }));
  if (shares.length < 2 && !shares[0]?.history?.untried) return [];
  return shares.map(
    ({ displayName, history, counts }) =>
      `  ${displayName}: ${describeImport(counts, dryRun)}${history?.untried ? ' This reader is untried on real files.' : ''}`,
  );
}

export function importLines(report: Imported, { dryRun = false, rules = false } = {}): string[] {
  if (report.files === 0) return [`No ${rules ? 'rule files' : 'past sessions'} were found.`];
  const lines = [describeImport(report, dryRun), ...toolLines(report, dryRun)];
  if (report.proposed && !dryRun)
    lines.push(
      `${plural(report.proposed, 'note')} from the tools' own files can be reviewed with \`hive-mind inbox list --all-projects\`.`,
    );
  return lines;
}

/** Imports what every tool has kept, and warns of what cannot be read. */
export const importHistory = (): Promise<Imported> =>
  withStore(async (store, place) => {
    const report = await (await import('../import/sources.js')).importFrom([], store, place, {});
    report.problems.forEach(warn);
    return report;
  });

export function suggestImport(tool: HookTool, machine: Machine): string[] {
  const count = countSessions(tool, machine);
  return count > 0
    ? [`Run \`hive-mind import ${tool.name}\` to bring in ${plural(count, 'past session')}.`]
    : [];
}

export function addImport(program: Command): void {
  addCommand(
    program,
    'import [tool|file...]',
    'read past sessions and what a tool has remembered (of every tool, by default), an export or a .mind file',
  )
    .option('--dry-run', 'count, and store nothing')
    .option('--rules', "instead, propose the rules in CLAUDE.md, AGENTS.md and the tools' other rule files")
    .action((names: string[], flags: { json?: boolean; dryRun?: boolean; rules?: boolean }) =>
      (flags.dryRun ? withStoreIfAny : withStore)(async (store, place) => {
        const { importFrom, importRules } = await import('../import/sources.js');
        const { unreadable } = settingsAt(place);
        if (unreadable) warn(unreadable);
        const report = await (flags.rules ? importRules : importFrom)(names, store, place, flags);
        report.problems.forEach(warn);
        output(flags, report, () => importLines(report, flags));
        if (report.skipped > 0 && report.added + report.known + report.forgotten + report.paused === 0)
          process.exitCode = 1;
      }),
    );
}
