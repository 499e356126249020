// What a turn keeps of Codex's tool calls: commands, changed files, the task list, and the user's answers.
import {
  filesInPatch,
  isRecord,
  pickList,
  pickStringFromObject as pickString,
  pickValue,
  type RecordedTurn,
  type RecordedWork,
  safeJsonParse,
  startCommand,
  stepsOf,
} from '@waggle/hive-mind-hooks-core/runtime';

const argumentsOf = (call: unknown): unknown => safeJsonParse(pickString(call, 'arguments') ?? '');
const outputOf = (result: unknown): string => pickString(result, 'output', 'output.content') ?? '';

/** The files of a patch that an event reports as applied. */
export function filesOfEvent(event: unknown): string[] {
  const applied = pickValue(event, 'item.status') === 'completed' || pickValue(event, 'success') === true;
  const changes = pickValue(event, 'item.changes') ?? pickValue(event, 'changes');
  return applied && isRecord(changes) ? Object.keys(changes) : [];
}

/** Up to 0.98 no event reports a patch, so the call itself is read. */
export function filesOfPatch(call: unknown, result: unknown): string[] {
  const [program, argument] = pickList(argumentsOf(call), 'command');
  const patch =
    pickValue(call, 'name') === 'apply_patch'
      ? pickString(call, 'input')
      : program === 'apply_patch' && argument;
  if (typeof patch !== 'string' || !outputOf(result).includes('Success. Updated')) return [];
  return filesInPatch(patch);
}

/** The answers to a `request_user_input` dialog, but for those that it asked for as secrets. */
export function answersOfDialog(call: unknown, result: unknown, at: string): RecordedTurn['asides'] {
  if (pickValue(call, 'name') !== 'request_user_input') return [];
  const answers = pickValue(safeJsonParse(outputOf(result)), 'answers');
  return pickList(argumentsOf(call), 'questions').flatMap((asked) => {
    const given = pickList(isRecord(answers) && answers[pickString(asked, 'id') ?? ''], 'answers').map(
      String,
    );
    if (given.length === 0 || pickValue(asked, 'isSecret') === true) return [];
    const labels = [
      'None of the above',
      ...pickList(asked, 'options').map((option) => pickValue(option, 'label')),
    ];
    const typed = given
      .filter((answer) => !labels.includes(answer))
      .map((answer) => answer.replace(/^user_note: /, ''));
    const chosen = given.filter((answer) => labels.includes(answer));
    return { question: pickString(asked, 'question') ?? '', chosen, text: typed.join('\n'), at };
  });
}

/** `["/bin/bash", "-lc", TEXT]` is TEXT. */
function lineOf(command: unknown): string | undefined {
  if (!Array.isArray(command)) return typeof command === 'string' ? command : undefined;
  if (command[0] === 'apply_patch') return undefined;
  return /^-(?:l?c|command)$/i.test(String(command.at(-2))) ? String(command.at(-1)) : command.join(' ');
}

/** In code mode the list stands in JavaScript, which need not be JSON. */
function stepsInCode(code: string): unknown[] {
  const call = code.slice(code.lastIndexOf('update_plan('));
  const field = (item: string, name: string): string | undefined =>
    new RegExp(`\\b${name}["']?: *(["'\`])((?:\\\\.|(?!\\1).)*)\\1`).exec(item)?.[2]?.replace(/\\(.)/g, '$1');
  return (call.match(/\{[^{}]*\}/g) ?? []).map((item) => ({
    step: field(item, 'step'),
    status: field(item, 'status'),
  }));
}

function outcomeOf(result: unknown): { exitCode?: number; output: string } {
  const text = outputOf(result);
  const json = text.startsWith('{') ? safeJsonParse(text) : undefined;
  const code =
    pickValue(json, 'metadata.exit_code') ??
    /^(?:Process exited with code|Exit code:) (\d+)$/m.exec(text.slice(0, 300))?.[1];
  return {
    exitCode: code === undefined ? undefined : Number(code),
    output: pickString(json, 'output') ?? text.replace(/^[^]*?^Output:\n/m, ''),
  };
}

export interface WorkFollower {
  takeCall(call: unknown, turn: RecordedWork): void;
  takeOutput(result: unknown): void;
  takeItem(item: unknown, turn: RecordedWork): void;
}

/** Newer files report each command as an item, and older ones only as a call with its output. Some have both. */
export function followWork(): WorkFollower {
  const started = new Map<unknown, ReturnType<typeof startCommand>>();
  return {
    takeCall(call, turn) {
      const [name, code] = [pickString(call, 'name') ?? '', pickString(call, 'input') ?? ''];
      if (name === 'update_plan') turn.steps = stepsOf(pickList(argumentsOf(call), 'plan'));
      else if (name === 'exec' && code.includes('update_plan(')) turn.steps = stepsOf(stepsInCode(code));
      else if (['exec_command', 'shell', 'shell_command'].includes(name)) {
        const line = lineOf(pickValue(argumentsOf(call), 'cmd') ?? pickValue(argumentsOf(call), 'command'));
        if (line) started.set(pickValue(call, 'call_id'), startCommand(turn, line));
      }
    },
    takeOutput(result) {
      const end = started.get(pickValue(result, 'call_id'));
      const outcome = end && outcomeOf(result);
      if (outcome?.exitCode !== undefined) end?.(outcome);
    },
    takeItem(item, turn) {
      const [line, code] = [lineOf(pickValue(item, 'command')), pickValue(item, 'exit_code')];
      // What the user ran with `!` is theirs, and not the model's work.
      if (!line || pickValue(item, 'source') === 'user_shell') return;
      const end = started.get(pickValue(item, 'id')) ?? startCommand(turn, line);
      started.delete(pickValue(item, 'id'));
      end({
        exitCode: typeof code === 'number' && code >= 0 ? code : undefined,
        output: pickString(item, 'aggregated_output'),
      });
    },
  };
}
