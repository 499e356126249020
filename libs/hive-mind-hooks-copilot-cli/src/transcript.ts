// Copilot CLI's session events as turns, for the hooks and for import alike.
import { join } from 'node:path';
import {
  endingOfError,
  fromHostDatabase,
  linesSince,
  type Message,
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
  type SentPrompt,
  sentTurnIn,
  startCommand,
  stepsOf,
  type TranscriptReader,
  WITHOUT_TIME,
} from '@waggle/hive-mind-hooks-core/runtime';
import { readPrompt } from './prompt.js';

/** The families of events. Those that are not read below hold nothing that a turn keeps. */
const FAMILIES =
  ' user assistant tool session abort hook model system subagent permission skill external_tool elicitation user_input command exit_plan_mode mcp sampling pending_messages ';
const SHELLS = ['bash', 'powershell'];

/** The task list as it stands. The model keeps it with SQL, in a database beside the events. */
function tasksBeside(path: string): unknown[] {
  try {
    const read = 'SELECT title, status FROM todos ORDER BY rowid LIMIT 100';
    return fromHostDatabase(join(path, '../session.db'), ({ rows }) => rows(read)) ?? [];
  } catch {
    // The model can drop or change the table.
    return [];
  }
}

export function readTranscript(path?: string): TranscriptReader {
  const turns: RecordedTurn[] = [];
  const waiting = new Map<unknown, ReturnType<typeof startCommand>>();
  let [session, where] = ['', {} as RecordedTurn['where']];
  let isAttended = false;
  let lastToList: RecordedTurn | undefined;

  function takePrompt(record: unknown, data: unknown, at: string): void {
    const { speaker, text } = readPrompt(pickString(data, 'content') ?? '');
    const isHosts =
      (pickValue(data, 'source') ?? 'user') !== 'user' || pickValue(data, 'isAutopilotContinuation');
    const running = turns.at(-1);
    // A skill's text, say, which is given to the model in mid-turn.
    if (isHosts && running && !running.ending) return;
    const whose = isHosts ? 'host' : speaker === 'typed' && !isAttended ? 'script' : speaker;
    turns.push(
      newTurn({ text, at }, { session, hostId: pickString(record, 'id') ?? at, speaker: whose, where }),
    );
  }

  function takeSession(type: string, data: unknown): void {
    if (type === 'session.start') session = pickString(data, 'sessionId') ?? session;
    const context = type === 'session.context_changed' ? data : pickValue(data, 'context');
    const cwd = pickString(context, 'cwd');
    if (cwd) where = { cwd, branch: pickString(context, 'branch') };
    // Nothing marks a headless run, but only the terminal logs the model that it starts with (1.0.102).
    isAttended ||= type === 'session.model_change' && pickValue(data, 'source') === 'startup';
    // A fork names its parent only in this sentence, and the parent has one of its own.
    const message = pickValue(data, 'infoType') === 'fork' ? pickString(data, 'message') : undefined;
    const parent = message?.startsWith('Forked from') && /\(([\da-f-]{36})\)/.exec(message)?.[1];
    if (parent && parent !== session) for (const turn of turns) turn.copyOf ??= parent;
  }

  function takeWork(type: string, data: unknown, turn: RecordedTurn, at: string): void {
    const [call, tool] = [pickValue(data, 'toolCallId'), pickString(data, 'toolName') ?? ''];
    if (type === 'assistant.message') {
      if (pickList(data, 'toolRequests').length > 0) noteActivity(turn, at);
      else noteAnswer(turn, pickString(data, 'content') ?? '', at);
    } else if (type === 'tool.execution_start') {
      const line = SHELLS.includes(tool) && pickString(data, 'arguments.command');
      if (line) waiting.set(call, startCommand(turn, line));
      if (tool === 'sql' && pickString(data, 'arguments.query')?.includes('todos')) lastToList = turn;
    } else if (type === 'tool.execution_complete') {
      // `success` is true whatever the exit code (1.0.102).
      const text = waiting.has(call) ? (pickString(data, 'result.content') ?? '') : '';
      const status = text && /<[^<>]*exit code (-?\d+)>\s*$/.exec(text.slice(-200));
      const code = pickValue(data, 'shellExecution.exitCode') ?? (status ? Number(status[1]) : undefined);
      const output = status ? text.slice(0, -status[0].length) : text;
      waiting.get(call)?.({ exitCode: typeof code === 'number' ? code : undefined, output });
      waiting.delete(call);
      turn.files.push(...pickList(data, 'fileEdits').flatMap((edit) => pickString(edit, 'path') ?? []));
      turn.ended_at = at;
    } else if (type === 'session.task_complete') noteAnswer(turn, pickString(data, 'summary') ?? '', at);
    else if (type === 'session.error')
      noteEnding(
        turn,
        endingOfError(`${pickString(data, 'errorType')} ${pickValue(data, 'statusCode')}`),
        at,
      );
    else if (type === 'abort') noteEnding(turn, 'interrupted', at);
  }

  return {
    take(record) {
      const [type, data, at] = [
        pickString(record, 'type'),
        pickValue(record, 'data'),
        pickTime(record, 'timestamp'),
      ];
      if (!type || !FAMILIES.includes(` ${type.split('.', 1).join()} `)) return ofType(type);
      // A subagent writes to its parent's file.
      if (pickValue(record, 'agentId') ?? pickValue(data, 'parentToolCallId')) return undefined;
      if (!at) return WITHOUT_TIME;
      const turn = turns.at(-1);
      if (type.startsWith('session.')) takeSession(type, data);
      if (type === 'user.message') takePrompt(record, data, at);
      else if (turn) takeWork(type, data, turn, at);
      return undefined;
    },
    finish() {
      if (lastToList && path) lastToList.steps = stepsOf(tasksBeside(path));
      return { turns, messageTimes: [] };
    },
  };
}

function promptOf({ raw, parse }: RecordLine): Message | undefined {
  const record = raw.includes('"user.message"') ? parse() : undefined;
  return pickValue(record, 'type') === 'user.message' &&
    !pickValue(record, 'agentId') &&
    !pickValue(record, 'data.source')
    ? {
        text: readPrompt(pickString(record, 'data.content') ?? '').text,
        at: pickTime(record, 'timestamp') ?? '',
      }
    : undefined;
}

const UNREAD = ['hook.', 'model.', 'system.', 'assistant.turn_', 'session.usage'].map(
  (type) => `{"type":"${type}`,
);

/** The end of a session file, as a hook reads it. */
export function recentTurn(path: string, sent: SentPrompt): RecordedTurn | undefined {
  const lines = linesSince(path, sent, promptOf).filter(
    ({ raw }) => !UNREAD.some((start) => raw.startsWith(start)),
  );
  return sentTurnIn(readTranscript(path), lines, sent);
}
