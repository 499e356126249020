import { once } from 'node:events';
import { addCommand, UsageError } from '@waggle/hive-mind-hooks-core/internal';
import type { Frame } from '@waggle/hive-mind-shim-core';
import { printableJson, visible, visibleLine } from '@waggle/hive-mind-shim-core/internal';
import { eachFrame } from '@waggle/hive-mind-store';
import { fenced } from '@waggle/hive-mind-store/internal';
import { type Command, Option } from 'commander';
import { EXPORT_FORMAT } from '../import/export-format.js';
import { withStore } from '../place.js';

function asMarkdown({ id, kind, tool, created_at, project, content }: Frame): string {
  const origin = visibleLine(`${tool}, ${project ?? 'global'}`).replaceAll('`', ' ');
  return `## #${id} ${kind}, ${created_at}\n\n\`${origin}\`\n\n${fenced(visible(content))}\n`;
}

const FORMATS = {
  // The version is on every line, so that exports can be filtered and joined like any JSON Lines.
  jsonl: (frame: Frame) => printableJson({ format: EXPORT_FORMAT, ...frame }),
  markdown: asMarkdown,
};

export function addExport(program: Command): void {
  addCommand(program, 'export', "print this project's frames and the global notes")
    .option('--all-projects', 'every project')
    .addOption(
      new Option('--format <format>', 'only jsonl can be imported again')
        .choices(Object.keys(FORMATS))
        .default('jsonl'),
    )
    .action((flags: { json?: boolean; allProjects?: boolean; format: keyof typeof FORMATS }) => {
      if (flags.json && flags.format !== 'jsonl')
        throw new UsageError('--json and --format markdown contradict each other.');
      return withStore(async (store, { project }) => {
        for (const frame of eachFrame(store, { project: flags.allProjects ? 'all' : project })) {
          if (!process.stdout.write(`${FORMATS[flags.format](frame)}\n`)) await once(process.stdout, 'drain');
        }
      });
    });
}
