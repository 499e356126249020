// Qwen Code's session records as turns, for the hooks and for import alike.
import {
  endingOfError,
  followBranches,
  linesSince,
  type Message,
  newTurn,
  noteActivity,
  noteAnswer,
  noteEnding,
  ofType,
  outcomeOfReport,
  pickList,
  pickStringFromObject as pickString,
  pickTime,
  pickValue,
  type RecordedTurn,
  type RecordLine,
  type SentPrompt,
  sentTurnIn,
  startCommand,
  stepsOf,
  textOf,
  type TranscriptReader,
  WITHOUT_TIME,
  withoutWrappers,
} from '@waggle/hive-mind-hooks-core/runtime';

export const WRAPPERS = /^(system-reminder|task-notification)$/;

const wordsOf = (record: unknown): string =>
  textOf(
    pickList(record, 'message.parts').filter(
      (part) => !pickValue(part, 'thought') && !pickString(part, 'text')?.trimStart().startsWith('<qwen:'),
    ),
  );

/** The parts can hold what hooks and the host have added. */
const typedIn = (record: unknown): string =>
  pickString(record, 'systemPayload.displayText') ?? withoutWrappers(wordsOf(record), WRAPPERS);

const isAside = (record: unknown): boolean => pickValue(record, 'subtype') === 'mid_turn_user_message';

function outcomeOf(record: unknown): ReturnType<typeof outcomeOfReport> {
  const shown = pickValue(record, 'toolCallResult.resultDisplay');
  const exitCode = pickValue(shown, 'exitCode');
  if (typeof exitCode === 'number') return { exitCode, output: pickString(shown, 'output') };
  const response = pickValue(record, 'message.parts.0.functionResponse.response');
  return outcomeOfReport(pickString(response, 'output', 'error') ?? '');
}

/** Without `admitsChannels`, the turns of a channel's session are a stranger's. */
export function readTranscript(admitsChannels = false): TranscriptReader {
  const turns: RecordedTurn[] = [];
  const branches = followBranches();
  const waiting = new Map<unknown, (record: unknown) => void>();
  let opened: string | undefined;
  let isChannel = false;
  /** A command whose template is the next prompt. */
  let command: string | undefined;

  function takePrompt(record: unknown, at: string): void {
    const [text, cwd] = [command ?? typedIn(record), pickString(record, 'cwd')];
    const isHosts = (pickValue(record, 'provenance') ?? 'real_user') !== 'real_user' || !text;
    const turn = newTurn(
      { text, at },
      {
        session: pickString(record, 'sessionId') ?? '',
        hostId: pickString(record, 'uuid') ?? at,
        speaker: isHosts ? 'host' : command ? 'template' : 'script',
        where: { cwd, opened: (opened ??= cwd), branch: pickString(record, 'gitBranch') },
        copyOf: pickString(record, 'forkedFrom.sessionId'),
      },
    );
    command = undefined;
    turns.push(turn);
    branches.open(turn);
  }

  function takeAssistant(record: unknown, turn: RecordedTurn, at: string): void {
    const calls = pickList(record, 'message.parts').flatMap((part) => pickValue(part, 'functionCall') ?? []);
    if (calls.length === 0) return noteAnswer(turn, wordsOf(record), at);
    noteActivity(turn, at);
    for (const call of calls) {
      const [id, name] = [pickValue(call, 'id'), pickValue(call, 'name')];
      const line = name === 'run_shell_command' && pickString(call, 'args.command');
      if (line) {
        const end = startCommand(turn, line);
        waiting.set(id, (result) => end(outcomeOf(result)));
      } else if (name === 'todo_write') turn.steps = stepsOf(pickList(call, 'args.todos'));
      else if (name === 'edit' || name === 'write_file' || name === 'replace')
        waiting.set(id, (result) => {
          const path =
            pickString(result, 'toolCallResult.resultDisplay.filePath') ?? pickString(call, 'args.file_path');
          if (path && pickValue(result, 'toolCallResult.status') === 'success') turn.files.push(path);
        });
    }
  }

  function takeResult(record: unknown, turn: RecordedTurn, at: string): void {
    const id = pickValue(record, 'toolCallResult.callId');
    waiting.get(id)?.(record);
    waiting.delete(id);
    if (pickValue(record, 'toolCallResult.status') === 'cancelled') noteEnding(turn, 'interrupted', at);
    else turn.ended_at = at;
  }

  function takeSystem(record: unknown, turn: RecordedTurn | undefined, at: string): void {
    const [subtype, payload] = [pickValue(record, 'subtype'), pickValue(record, 'systemPayload')];
    if (subtype === 'rewind') branches.goBackTo(pickValue(record, 'parentUuid'));
    isChannel ||= subtype === 'session_source' && pickValue(payload, 'sourceType') === 'channel';
    if (pickValue(payload, 'sentToModel') === true) command = pickString(payload, 'rawCommand');
    // Nothing marks a headless run, but only a session with a person in it keeps snapshots for /rewind (0.24.4).
    if (subtype === 'file_history_snapshot' && turn?.speaker === 'script') turn.speaker = 'typed';
    // One for each attempt. It ended the turn if the model says nothing more.
    const error = pickValue(payload, 'uiEvent.error_type') && pickString(payload, 'uiEvent.error_message');
    if (turn && error && !pickValue(payload, 'uiEvent.subagent_name'))
      noteEnding(turn, endingOfError(`${pickValue(payload, 'uiEvent.status_code')} ${error}`), at);
  }

  function take(record: unknown): string | undefined {
    const [type, at, turn] = [pickString(record, 'type'), pickTime(record, 'timestamp'), branches.tip()];
    if (!['user', 'assistant', 'tool_result', 'system'].includes(type ?? '')) return ofType(type);
    if (pickValue(record, 'isSidechain') === true) return undefined;
    if (!at) return WITHOUT_TIME;
    if (type === 'system') takeSystem(record, turn, at);
    else if (type === 'user' && turn && isAside(record)) turn.asides.push({ text: typedIn(record), at });
    else if (type === 'user') takePrompt(record, at);
    else if (turn) (type === 'assistant' ? takeAssistant : takeResult)(record, turn, at);
    branches.pass(pickValue(record, 'uuid'));
    return undefined;
  }

  return {
    take,
    finish() {
      branches.markRewound();
      if (isChannel && !admitsChannels) for (const turn of turns) turn.speaker = 'stranger';
      return { turns, messageTimes: [] };
    },
  };
}

function promptOf({ raw, parse }: RecordLine): Message | undefined {
  const record = raw.includes('"type":"user"') ? parse() : undefined;
  return pickValue(record, 'type') === 'user' && !isAside(record)
    ? { text: typedIn(record), at: pickTime(record, 'timestamp') ?? '' }
    : undefined;
}

/** The end of a session file, as a hook reads it. Half of its lines are telemetry. */
export function recentTurn(path: string, sent: SentPrompt): RecordedTurn | undefined {
  const lines = linesSince(path, sent, promptOf).filter(
    ({ raw }) => !raw.includes('"type":"system"') || raw.includes('.api_error"'),
  );
  return sentTurnIn(readTranscript(), lines, sent);
}
