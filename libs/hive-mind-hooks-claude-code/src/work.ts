// What a turn keeps of Claude Code's tool calls, and how it ended.
import {
  blocksOfType,
  endingOfError,
  pickList,
  pickStringFromObject as pickString,
  pickValue,
  type RecordedWork,
  startCommand,
  stepsOf,
  textOf,
} from '@waggle/hive-mind-hooks-core/runtime';

/** The file that a record reports as written or edited. A plan's own file is none of the project's. */
export function changedFile(record: unknown): string[] {
  const path = pickString(record, 'toolUseResult.filePath');
  const isPlan = /[\\/]\.claude[\\/]plans[\\/][^\\/]+$/.test(path ?? '');
  return path && pickValue(record, 'toolUseResult.structuredPatch') && !isPlan ? [path] : [];
}

function outcomeOf(record: unknown, block: unknown): { exitCode?: number; output: string } {
  const output = textOf(pickValue(block, 'content'));
  const [status = '', code] = /^Exit code (\d+)\n?/.exec(output) ?? [];
  const hasNoOutcome =
    pickValue(record, 'toolUseResult.backgroundTaskId') || pickValue(record, 'toolUseResult.interrupted');
  if (pickValue(block, 'is_error') !== true) return { exitCode: hasNoOutcome ? undefined : 0, output };
  // Any other error is a refusal or an interrupt.
  return { exitCode: code === undefined ? undefined : Number(code), output: output.slice(status.length) };
}

/** Gives the function that takes each of a turn's records after its prompt. */
export function followWork(
  known: readonly unknown[],
): (record: unknown, turn: RecordedWork, at: string) => void {
  const tasks = new Map(known.map((task) => [pickString(task, 'id'), task as object]));
  /** What to do with the result of each call that is waiting for one. */
  const waiting = new Map<unknown, (record: unknown, block: unknown) => void>();

  function takeCall(call: unknown, turn: RecordedWork): void {
    const [name, input] = [pickValue(call, 'name'), pickValue(call, 'input')];
    const line = name === 'Bash' || name === 'PowerShell' ? pickString(input, 'command') : undefined;
    if (line) {
      const end = startCommand(turn, line);
      waiting.set(pickValue(call, 'id'), (record, block) => end(outcomeOf(record, block)));
    } else if (name === 'TodoWrite') turn.steps = stepsOf(pickList(input, 'todos'));
    else if (name === 'TaskCreate' || name === 'TaskUpdate')
      waiting.set(pickValue(call, 'id'), (record, block) => {
        const id = pickString(input, 'taskId') ?? pickString(record, 'toolUseResult.task.id');
        if (!id || pickValue(block, 'is_error') === true) return;
        tasks.set(id, { ...tasks.get(id), ...(input as object) });
        turn.steps = stepsOf([...tasks.values()]);
      });
  }

  return (record, turn, at) => {
    const isError = pickValue(record, 'isApiErrorMessage') === true;
    // The host's own filler, written when a session is resumed, is no sign of life.
    if (!isError && (pickValue(record, 'message.model') === '<synthetic>' || pickValue(record, 'isMeta')))
      return;
    turn.ended_at = at;
    if (isError)
      turn.ending = endingOfError(
        `${pickString(record, 'error')} ${textOf(pickValue(record, 'message.content'))}`,
      );
    else if (pickValue(record, 'type') === 'assistant')
      turn.ending = pickValue(record, 'message.stop_reason') === 'end_turn' ? 'done' : undefined;
    turn.files.push(...changedFile(record));
    for (const call of blocksOfType(record, 'tool_use')) takeCall(call, turn);
    for (const block of blocksOfType(record, 'tool_result')) {
      waiting.get(pickValue(block, 'tool_use_id'))?.(record, block);
      waiting.delete(pickValue(block, 'tool_use_id'));
    }
  };
}
