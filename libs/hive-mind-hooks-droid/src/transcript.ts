// Droid's session records as turns, for the hooks and for import alike.
import {
  blocksOfType,
  endingOfError,
  filesInPatch,
  lastLines,
  newTurn,
  noteActivity,
  noteAnswer,
  noteEnding,
  ofType,
  pickList,
  pickStringFromObject as pickString,
  pickTime,
  pickValue,
  type RecordedTurn,
  type RecordLine,
  startCommand,
  stepsOf,
  textOf,
  type TranscriptReader,
  turnsOf,
  WITHOUT_TIME,
  withoutWrappers,
} from '@waggle/hive-mind-hooks-core/runtime';
import { driverOf, headerOf } from './speaker.js';

const CANCELLED = /^(Error: )?(Tool execution|Request) (cancelled|interrupted) by user/;
const EXIT = /\n\[Process exited with code (\d+)\]\s*$/;
/** What Droid has the model say when it has sent it back to its task list after the answer. */
const NOTHING_TO_ADD = 'Plan is up-to-date.';

const ENDINGS = new Map<unknown, RecordedTurn['ending']>([
  ['cancelled', 'interrupted'],
  ['permission_rejected', 'interrupted'],
  ['process_exit', 'cut'],
  ['model_rate_limited', 'limit'],
  ['model_usage_exhausted', 'limit'],
]);

/** A prompt without what Droid has put around it. Nothing is left of a command's expansion or a notice. */
export const ownWords = (text: string): string => withoutWrappers(text, /^system-(reminder|notification)$/);

const wordsOf = (record: unknown): string => textOf(pickValue(record, 'message.content'));

/** Tools' results, reminders and hooks' records are in the user's role too. */
const isPrompt = (record: unknown): boolean =>
  pickValue(record, 'message.role') === 'user' &&
  (pickValue(record, 'message.visibility') ?? 'both') === 'both' &&
  blocksOfType(record, 'tool_result').length === 0 &&
  wordsOf(record).trim() !== '' &&
  !CANCELLED.test(wordsOf(record));

export function readTranscript(path = ''): TranscriptReader {
  const turns: RecordedTurn[] = [];
  /** What to do with the result of each call that has none yet. */
  const waiting = new Map<unknown, (output: string, hasFailed: boolean) => void>();
  let opening = { session: '', speaker: 'typed', where: {} } as Pick<
    RecordedTurn,
    'session' | 'speaker' | 'where'
  >;
  let [command, answer] = ['', ''];

  function takeCall(call: unknown, turn: RecordedTurn, at: string): void {
    const [id, name] = [pickValue(call, 'id'), pickValue(call, 'name')];
    const [line, file, patch, plan] = ['command', 'file_path', 'input', 'plan'].map((field) =>
      pickString(call, `input.${field}`),
    );
    const changes = (files: string[]): void =>
      void waiting.set(id, (_, hasFailed) => hasFailed || turn.files.push(...files));
    if (name === 'Execute' && line) {
      const end = startCommand(turn, line);
      waiting.set(id, (report) => {
        // Without this line it was refused, killed or left running.
        const code = EXIT.exec(report.slice(-100))?.[1];
        const output = report
          .slice(0, report.lastIndexOf('\n[Process'))
          .replace(/^Error: Command failed.*\n/, '');
        if (code) end({ exitCode: Number(code), output });
      });
    } else if (file && ['Create', 'Edit', 'MultiEdit'].includes(String(name))) changes([file]);
    else if (name === 'ApplyPatch' && patch) changes(filesInPatch(patch));
    else if (name === 'ExitSpecMode' && plan)
      waiting.set(id, (_, isRefused) => isRefused || (turn.plan = { text: plan, at }));
  }

  function takeAssistant(record: unknown, turn: RecordedTurn, at: string): void {
    const [calls, text] = [blocksOfType(record, 'tool_use'), wordsOf(record)];
    if (calls.length > 0) noteActivity(turn, at);
    else noteAnswer(turn, (answer = text.trim() === NOTHING_TO_ADD ? answer || text : text), at);
    for (const call of calls) takeCall(call, turn, at);
  }

  function takePrompt(record: unknown, at: string): void {
    const typed = ownWords(wordsOf(record));
    const speaker = typed || opening.speaker === 'subagent' ? opening.speaker : command ? 'template' : 'host';
    const hostId = pickString(record, 'id') ?? at;
    turns.push(newTurn({ text: typed || command, at }, { ...opening, hostId, speaker }));
    [command, answer] = ['', ''];
  }

  /** Only a notice for the user tells of an error before the turn's outcome is written, which is after Stop. */
  function takeOther(record: unknown, turn: RecordedTurn | undefined, at: string): void {
    const text = wordsOf(record);
    const isNotice = text !== '' && pickValue(record, 'message.visibility') === 'user_only';
    if (isNotice) command = /^\/[\w:-]+(?= )/.exec(text)?.[0] ?? '';
    if (!turn) return;
    if (CANCELLED.test(text)) noteEnding(turn, 'interrupted', at);
    else if (isNotice && !command && !turn.ending) noteEnding(turn, endingOfError(text), at);
    for (const result of blocksOfType(record, 'tool_result')) {
      const [id, output] = [pickValue(result, 'tool_use_id'), textOf(pickValue(result, 'content'))];
      if (CANCELLED.test(output)) noteEnding(turn, 'interrupted', at);
      waiting.get(id)?.(output, pickValue(result, 'is_error') === true);
      waiting.delete(id);
    }
  }

  function takeOutcome(reason: unknown, turn: RecordedTurn): void {
    if (reason === 'completed' || reason === 'spec_handoff') turn.ending = 'done';
    else Object.assign(turn, { answers: [], ending: ENDINGS.get(reason) ?? 'failed' });
  }

  function take(record: unknown): string | undefined {
    const [type, at, turn] = [pickValue(record, 'type'), pickTime(record, 'timestamp'), turns.at(-1)];
    if (type === 'session_start') {
      const where = { cwd: pickString(record, 'cwd') };
      opening = { session: pickString(record, 'id') ?? '', speaker: driverOf(path, record), where };
    } else if (type === 'todo_state') {
      if (turn) turn.steps = stepsOf(pickList(record, 'todos.todos'));
    } else if (type === 'agent_turn_outcome') {
      const reason = pickValue(record, 'reason');
      // A prompt that a hook has refused is not in the file.
      if (turn && reason !== 'prompt_rejected') takeOutcome(reason, turn);
    } else if (type !== 'message') return type === 'compaction_state' ? undefined : ofType(type);
    else if (!at) return WITHOUT_TIME;
    else if (isPrompt(record)) takePrompt(record, at);
    else if (pickValue(record, 'message.role') !== 'assistant') takeOther(record, turn, at);
    else if (turn) takeAssistant(record, turn, at);
    return undefined;
  }

  return { take, finish: () => ({ turns, messageTimes: [] }) };
}

/** The turns at the end of a session's file: from the one with this id on, or else from the last. */
export function recentTurns(path: string, id?: string): RecordedTurn[] {
  let isPastPrompt = false;
  // A command's name is in a notice, among the hidden records that come before its prompt.
  function startsAt({ raw, parse }: RecordLine): boolean {
    if (isPastPrompt) return !raw.includes('"visibility":');
    isPastPrompt = !raw.includes('"type":"tool_result"') && isPrompt(parse());
    return false;
  }
  const lines = lastLines(path, id ? `"id":"${id}"` : '', startsAt);
  return turnsOf(readTranscript(path), [headerOf(path), ...lines.map(({ parse }) => parse())]);
}
