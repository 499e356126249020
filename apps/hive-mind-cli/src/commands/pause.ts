import { addCommand, output, warn } from '@waggle/hive-mind-hooks-core/internal';
import { setPaused, settingsAt } from '@waggle/hive-mind-store/internal';
import type { Command } from 'commander';
import { here } from '../place.js';

const pauseOrResume =
  (paused: boolean) =>
  (flags: { json?: boolean; global?: boolean }): void => {
    const place = here();
    setPaused(place.dataDir, flags.global ? null : place.project, paused);
    const { paused: pausedHere, unreadable } = settingsAt(place);
    const otherCause = flags.global
      ? 'its own pause (`hive-mind resume`)'
      : 'the global pause (`hive-mind resume --global`)';
    output(flags, { paused: pausedHere, project: place.project.key, global: flags.global ?? false }, () => [
      `Capture and recall are ${paused ? 'paused' : 'resumed'} ${flags.global ? 'everywhere' : `for ${place.project.key}`}.`,
      ...(pausedHere && !paused
        ? [`This project is still held by ${otherCause}, a .hive-mind.json or HIVE_MIND_OFF.`]
        : []),
    ]);
    if (unreadable && !paused) warn(unreadable);
  };

export function addPause(program: Command): void {
  addCommand(program, 'pause', 'stop capture and recall in this project')
    .option('--global', 'everywhere')
    .action(pauseOrResume(true));
  addCommand(program, 'resume', 'undo a pause')
    .option('--global', 'undo the global pause')
    .action(pauseOrResume(false));
}
