import { addCommand, output } from '@waggle/hive-mind-hooks-core/internal';
import { find } from '@waggle/hive-mind-store/internal';
import type { Command } from 'commander';
import { addListOptions, listFilter, type ListFlags } from '../arguments.js';
import { frameLines } from '../format.js';
import { callerAt, withStore } from '../place.js';

export function addLog(program: Command): void {
  addListOptions(addCommand(program, 'log', 'list the latest frames, newest first'), 20).action(
    (flags: ListFlags) =>
      withStore((store, place) => {
        const frames = find(store, callerAt(place, 'person'), undefined, listFilter(flags, place)).map(
          ({ frame }) => frame,
        );
        output(flags, frames, () =>
          frames.length > 0
            ? frameLines(frames, flags)
            : [flags.tool || flags.since ? 'Nothing found.' : 'Nothing is saved here yet.'],
        );
      }),
  );
}
