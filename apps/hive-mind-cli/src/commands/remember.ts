import { addCommand, output, UsageError } from '@waggle/hive-mind-hooks-core/internal';
import type { Command } from 'commander';
import { withStore } from '../place.js';
import { rememberTyped } from '../typed-note.js';

export function addRemember(program: Command): void {
  addCommand(program, 'remember <text...>', 'save a note for this project')
    .option('--global', 'for every project')
    .action((words: string[], flags: { json?: boolean; global?: boolean }) => {
      const content = words.join(' ').trim();
      if (!content) throw new UsageError('There is nothing to remember: the text is empty.');
      return withStore((store, { project }) => {
        const note = rememberTyped(store, content, flags.global ? null : project);
        output(flags, note, () => [`Remembered as #${note.id} for ${note.project ?? 'every project'}.`]);
      });
    });
}
