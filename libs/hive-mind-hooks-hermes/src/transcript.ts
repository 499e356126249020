// Hermes's messages as turns. A payload's `conversation_history` and the rows of its database have the same fields.
import {
  endingOfError,
  type Message,
  newTurn,
  noteActivity,
  noteAnswer,
  noteEnding,
  pickList,
  pickNumber,
  pickStringFromObject as pickString,
  pickValue,
  type RecordedTurn,
  safeJsonParse,
  startCommand,
  stepsOf,
  textOf,
  timeOf,
  type TranscriptReader,
} from '@waggle/hive-mind-hooks-core/runtime';
import { sketch } from '@waggle/hive-mind-shim-core/internal';
import { readPrompt } from './prompt.js';

const FAILURES = [
  'API call failed after',
  'I apologize, but I encountered repeated errors:',
  'Invalid API response after',
];
const SUMMARY = /^\[(CONTEXT COMPACTION|CONTEXT SUMMARY\]|PRIOR CONTEXT — )/;
const NEW_MESSAGE = '[New message]';

/** The ending that a reply stands for, where Hermes has written it in the model's name. */
export function endingInReply(text: string): 'interrupted' | 'limit' | 'failed' | undefined {
  if (text.startsWith('Operation interrupted')) return 'interrupted';
  return FAILURES.some((start) => text.startsWith(start)) ? endingOfError(text) : undefined;
}

const parsed = (value: unknown): unknown => (typeof value === 'string' ? safeJsonParse(value) : value);
const listIn = (value: unknown): unknown[] => [parsed(value) ?? []].flat();

function wordsOf(message: unknown): string {
  const content = pickValue(message, 'content');
  const text = textOf(
    typeof content === 'string' && content.startsWith('\0json:') ? parsed(content.slice(6)) : content,
  );
  return text || textOf(pickValue(listIn(pickValue(message, 'codex_message_items')).at(-1), 'content'));
}

const secondsIn = (message: unknown): string | undefined => timeOf(pickNumber(message, 'timestamp') * 1000);

export function promptIn(
  message: unknown,
  channel?: string,
): (Message & ReturnType<typeof readPrompt>) | undefined {
  if (pickValue(message, 'role') !== 'user') return undefined;
  const text = wordsOf(message);
  // In a channel, what others have said comes first.
  const own =
    channel && text.includes(NEW_MESSAGE)
      ? text.slice(text.lastIndexOf(NEW_MESSAGE) + NEW_MESSAGE.length).trim()
      : text;
  return { ...readPrompt(own), at: secondsIn(message) ?? '' };
}

/** The words of a compaction's summary, which can be joined to a copy of the message before it. */
export function summaryIn(message: unknown): string | undefined {
  const text = wordsOf(message);
  return pickValue(message, '_compressed_summary') || SUMMARY.test(text) ? text : undefined;
}

/** What a message has in common with a copy of it, in which a tool's input or output may have been shortened. */
export function messageKey(message: unknown): string {
  const call =
    pickValue(message, 'tool_call_id') ?? pickValue(listIn(pickValue(message, 'tool_calls'))[0], 'id');
  return `${pickValue(message, 'role')} ${call ?? wordsOf(message)}`;
}

const isUnsaid = (message: unknown): boolean =>
  summaryIn(message) !== undefined ||
  pickValue(message, 'display_kind') === 'hidden' ||
  wordsOf(message).startsWith('[Your active task list');

export interface Setting extends Pick<RecordedTurn, 'session' | 'where' | 'channel'> {
  /** The session whose messages from before `began` this one repeats. */
  parent?: { id: string; began: string };
}

export function readTranscript(
  { parent, ...setting }: Setting = { session: '', where: {} },
): TranscriptReader {
  const turns: RecordedTurn[] = [];
  const waiting = new Map<unknown, (result: unknown) => void>();
  /** A compaction writes the messages that it keeps again. They come here with the same words and time. */
  const seen = new Set<string>();

  function takeCall(call: unknown, turn: RecordedTurn): void {
    const [id, name] = [pickValue(call, 'id'), pickValue(call, 'function.name')];
    const input = parsed(pickValue(call, 'function.arguments'));
    const [line, path] = [pickString(input, 'command'), pickString(input, 'path')];
    if (name === 'terminal' && line) {
      const end = startCommand(turn, line);
      waiting.set(id, (result) => {
        const [code, output = ''] = [pickValue(result, 'exit_code'), pickString(result, 'output', 'error')];
        // -1 is a command that was refused, or never began.
        const hasEnded = typeof code === 'number' && code >= 0 && !pickValue(input, 'background');
        if (code === 130 && output.includes('[Command interrupted')) turn.ending = 'interrupted';
        else if (hasEnded) end({ exitCode: code, output });
      });
    } else if (name === 'write_file' || name === 'patch')
      waiting.set(id, (result) => {
        const isDone =
          pickValue(result, 'bytes_written') !== undefined || pickValue(result, 'success') === true;
        if (path && isDone && !pickValue(result, 'error')) turn.files.push(path);
      });
    else if (name === 'todo_list' || name === 'todo')
      waiting.set(id, (result) => void (turn.steps = stepsOf(pickList(result, 'todos'))));
  }

  function takeAssistant(message: unknown, turn: RecordedTurn, at: string): void {
    const [calls, text] = [listIn(pickValue(message, 'tool_calls')), wordsOf(message)];
    const ending = endingInReply(text);
    if (calls.length > 0) noteActivity(turn, at);
    else if (ending) noteEnding(turn, ending, at);
    else noteAnswer(turn, text, at);
    for (const call of calls) takeCall(call, turn);
  }

  return {
    take(message) {
      const [role, turn, time] = [pickValue(message, 'role'), turns.at(-1), secondsIn(message)];
      if (!['user', 'assistant', 'tool', 'system', 'session_meta'].includes(String(role)))
        return `of role "${role}"`;
      const call = pickValue(message, 'tool_call_id');
      const name = `${time}.${sketch(messageKey(message))}`;
      if (isUnsaid(message) || (time && seen.has(name))) return undefined;
      seen.add(name);
      // A payload has a time only on some messages.
      const [prompt, at] = [promptIn(message, setting.channel), time ?? new Date().toISOString()];
      if (prompt) {
        const rewound = pickValue(message, 'active') === 0 && !pickValue(message, 'compacted');
        const copyOf = parent && at < parent.began ? parent.id : undefined;
        turns.push(
          newTurn(
            { text: prompt.text, at },
            { ...setting, hostId: name, speaker: prompt.speaker, rewound, copyOf },
          ),
        );
      } else if (turn && role === 'assistant') takeAssistant(message, turn, at);
      else if (role === 'tool') {
        waiting.get(call)?.(parsed(pickValue(message, 'content')));
        waiting.delete(call);
      }
      return undefined;
    },
    finish: () => ({ turns, messageTimes: [] }),
  };
}
