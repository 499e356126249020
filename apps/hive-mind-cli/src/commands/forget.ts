import { addCommand, output, UsageError, warn } from '@waggle/hive-mind-hooks-core/internal';
import { eachFrame, forgetFrames, type Store } from '@waggle/hive-mind-store';
import type { Command } from 'commander';
import { confirm, frameNumbered, parseTime } from '../arguments.js';
import { plural } from '../format.js';
import { type Place, withStore } from '../place.js';

interface Flags {
  json?: boolean;
  project?: boolean;
  before?: string;
  yes?: boolean;
}

async function chooseMany(store: Store, { project }: Place, { before, yes }: Flags): Promise<string[]> {
  const uids = Array.from(eachFrame(store, { project, global: false, before }), ({ uid }) => uid);
  if (uids.length > 0 && !yes)
    await confirm(`This erases ${plural(uids.length, 'frame')} of ${project.key} for good.`);
  return uids;
}

export function addForget(program: Command): void {
  addCommand(program, 'forget [id...]', 'erase frames, and the notes and digests drawn from them')
    .option('--project', 'every frame of this project')
    .option('--before <date>', "this project's frames from before a date or age", parseTime('--before'))
    .option('--yes', 'do not ask first')
    .action((ids: string[], flags: Flags) => {
      const many = flags.project === true || flags.before !== undefined;
      if (many === ids.length > 0) throw new UsageError('Give either frame ids, or --project or --before.');
      return withStore(async (store, place) => {
        const uids = many
          ? await chooseMany(store, place, flags)
          : ids.map((id) => frameNumbered(store, id).uid);
        const { ids: forgotten, erased, keptAside } = forgetFrames(store, uids);
        const derived = forgotten.length - new Set(uids).size;
        output(flags, { forgotten, erased, keptAside }, () => [
          `Forgot ${plural(forgotten.length, 'frame')}${derived > 0 ? `, with ${derived} drawn from what you named` : ''}.`,
        ]);
        if (keptAside)
          warn(
            `The damaged databases in ${keptAside} may still hold that text. Delete that folder to erase it there too.`,
          );
        if (!erased)
          warn(
            'Another process is using the database. Run `hive-mind compact` to clear the last traces from its files.',
          );
      });
    });
}
