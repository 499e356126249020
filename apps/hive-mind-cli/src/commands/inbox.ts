import { addCommand, output } from '@waggle/hive-mind-hooks-core/internal';
import { eachFrame, reviewNote } from '@waggle/hive-mind-store';
import type { Command } from 'commander';
import { frameNumbered } from '../arguments.js';
import { frameLines } from '../format.js';
import { currentUser, withStore } from '../place.js';

const VERDICTS = [
  ['approve', 'accepted', 'let notes be recalled'],
  ['reject', 'rejected', 'keep notes out of recall, and from being proposed again'],
  ['archive', 'archived', 'retire notes that no longer hold'],
] as const;

export function addInbox(program: Command): void {
  const inbox = program.command('inbox').description('review proposed notes');
  addCommand(inbox, 'list', 'list the notes that await a verdict')
    .option('--all-projects', 'in every project')
    .action((flags: { json?: boolean; allProjects?: boolean }) =>
      withStore((store, { project }) => {
        const notes = [
          ...eachFrame(store, {
            project: flags.allProjects ? 'all' : project,
            kind: 'note',
            status: 'proposed',
          }),
        ];
        output(flags, notes, () => (notes.length > 0 ? frameLines(notes, flags) : ['The inbox is empty.']));
      }),
    );
  for (const [verb, verdict, description] of VERDICTS) {
    addCommand(inbox, `${verb} <id...>`, description).action((ids: string[], flags: { json?: boolean }) =>
      withStore((store) => {
        const notes = store.db.transaction(() =>
          ids.map((id) => reviewNote(store, frameNumbered(store, id).id, verdict, currentUser())),
        );
        output(flags, notes, () => notes.map(({ id }) => `#${id} is ${verdict}.`));
      }),
    );
  }
}
