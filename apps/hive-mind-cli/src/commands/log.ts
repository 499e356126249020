import { addCommand, output } from '@waggle/hive-mind-hooks-core/internal';
import { listFrames } from '@waggle/hive-mind-store';
import type { Command } from 'commander';
import { addListOptions, listFilter, type ListFlags } from '../arguments.js';
import { frameLines } from '../format.js';
import { withStore } from '../place.js';

export function addLog(program: Command): void {
  addListOptions(addCommand(program, 'log', 'list the latest frames, newest first'), 20).action(
    (flags: ListFlags) =>
      withStore((store, place) => {
        const frames = listFrames(store, listFilter(flags, place));
        output(flags, frames, () =>
          frames.length > 0 ? frameLines(frames, flags) : ['Nothing is saved here yet.'],
        );
      }),
  );
}
