// What a tool's transcript reader calls to note the work of a turn.
import type { Step, Work } from '@waggle/hive-mind-shim-core';
import {
  commandOf,
  type Message,
  pickStringFromObject,
  type Run,
} from '@waggle/hive-mind-shim-core/internal';

export interface RecordedWork extends Omit<Work, 'ending'> {
  /** In the order of their changes, as often as they were changed. */
  files: string[];
  /** Absent where the record does not show that the turn has ended. */
  ending?: Work['ending'] | 'done';
  /** What the model concluded, without its remarks along the way. */
  answers?: Message[];
}

/** Notes a command after the changes so far, and gives the function that notes its outcome. Until then it is unfinished. */
export function startCommand(turn: RecordedWork, line: string): (outcome: Omit<Run, 'line'>) => void {
  const commands = (turn.commands ??= []);
  const edited = turn.files.slice(
    commands.reduce((count, earlier) => count + (earlier.edited?.length ?? 0), 0),
  );
  const index = commands.push({ ...commandOf({ line }), edited }) - 1;
  return (outcome) => (commands[index] = { ...commandOf({ ...outcome, line }), edited });
}

/** A task list, whichever of the usual names a host gives its items' words and states. */
export function stepsOf(items: readonly unknown[]): Step[] {
  return items.flatMap((item) => {
    const step = pickStringFromObject(item, 'step', 'content', 'subject', 'description', 'title');
    const status = pickStringFromObject(item, 'status') ?? '';
    if (!step || status === 'cancelled' || status === 'deleted') return [];
    return {
      step,
      state:
        status === 'completed' || status === 'done' ? 'done' : status === 'in_progress' ? 'doing' : 'todo',
    };
  });
}

/** The files that a patch in the `apply_patch` format adds, changes, moves or deletes. */
export const filesInPatch = (patch = ''): string[] =>
  Array.from(patch.matchAll(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm), ([, path = '']) =>
    path.trim(),
  );

/** How a turn ended on a host's error, by the error's words or codes. A full context is no reason to change tools. */
export const endingOfError = (error: string): 'limit' | 'failed' =>
  /\b429\b|quota|billing|(?<!(?:context|window|output|length|size|iteration).)limit/i.test(error)
    ? 'limit'
    : 'failed';

/** The part of a record that a turn keeps. */
export const workOf = ({
  ending,
  ended_at,
  commands,
  steps,
  files,
}: RecordedWork): Work & { files: string[] } => ({
  ending: ending === 'done' ? undefined : ending,
  ended_at,
  commands,
  steps,
  files,
});
