// The session format of an agent library that several hosts are built on: a header, then entries with `id` and `parentId`.
import { isAbsolute, resolve } from 'node:path';
import {
  type Message,
  pickStringFromObject as pickString,
  pickValue,
} from '@waggle/hive-mind-shim-core/internal';
import type { TranscriptReader } from '../history.js';
import { followBranches } from './branches.js';
import type { RecordedTurn } from './recorded-turn.js';
import { endingOfError, startCommand, stepsOf } from './recorded-work.js';
import { blocksOfType, pickList, pickTime, textOf } from './transcript.js';
import { newTurn, noteActivity, noteAnswer, noteEnding, ofType, timeOf, WITHOUT_TIME } from './turn-log.js';

/** What differs between those hosts. */
export interface EntryDialect {
  /** The names of its tools for commands and for the task list. */
  shell: string;
  plan?: string;
  /** What a user's message opens, in the session with this first line. */
  opening(message: unknown, header?: unknown): Partial<RecordedTurn>;
  /** The tool that a call stands for, where one wraps others. */
  unwrap?(call: unknown): { name: unknown; input: unknown } | undefined;
  /** The id that the hooks get for a turn, where the model's messages have it. */
  runOf?(message: unknown): string | undefined;
  /** The words with which the model chooses to say nothing. */
  silence?: string;
  /** Words typed while the model works wait in a queue, and keep the time at which they were typed. */
  queues?: boolean;
}

const BOOKKEEPING =
  ' model_change thinking_level_change custom custom_message compaction branch_summary label session_info usage leaf reset context_edit ';
const EXITED = 'Command exited with code ';

function outcomeOf(result: unknown): { exitCode?: number; output: string } {
  const text = textOf(pickValue(result, 'content'));
  const last = text.lastIndexOf('\n') + 1;
  const at = text.indexOf(EXITED, last);
  if (at >= 0) return { exitCode: parseInt(text.slice(at + EXITED.length)), output: text.slice(0, last) };
  const code = pickValue(result, 'details.exitCode');
  const hasEnded =
    pickValue(result, 'isError') !== true &&
    (pickValue(result, 'details.status') ?? 'completed') === 'completed';
  return { exitCode: typeof code === 'number' ? code : hasEnded ? 0 : undefined, output: text };
}

export function readEntries(dialect: EntryDialect): TranscriptReader {
  const turns: RecordedTurn[] = [];
  const branches = followBranches();
  const waiting = new Map<unknown, (result: unknown) => void>();
  let [session, cwd] = ['', undefined as string | undefined];
  let header: unknown;
  /** When the model or a tool last wrote. */
  let busyUntil = '';

  function takeCall(call: unknown, turn: RecordedTurn): void {
    const { name, input } = dialect.unwrap?.(call) ?? {
      name: pickValue(call, 'name'),
      input: pickValue(call, 'arguments'),
    };
    const [line, path] = [pickString(input, 'command'), pickString(input, 'path', 'file_path')];
    if (name === dialect.shell && line) {
      const end = startCommand(turn, line);
      waiting.set(pickValue(call, 'id'), (result) => end(outcomeOf(result)));
    } else if ((name === 'edit' || name === 'write') && path)
      waiting.set(pickValue(call, 'id'), (result) => {
        if (pickValue(result, 'isError') !== true)
          turn.files.push(cwd && !isAbsolute(path) ? resolve(cwd, path) : path);
      });
    else if (name === dialect.plan && pickValue(input, 'plan')) turn.steps = stepsOf(pickList(input, 'plan'));
  }

  function takeAssistant(message: unknown, turn: RecordedTurn, at: string): void {
    const calls = blocksOfType(message, 'toolCall', 'content');
    const [stop, text] = [pickValue(message, 'stopReason'), textOf(pickValue(message, 'content')).trim()];
    turn.hostId = dialect.runOf?.(message) ?? turn.hostId;
    if (stop === 'aborted') noteEnding(turn, 'interrupted', at);
    else if (stop === 'error')
      noteEnding(
        turn,
        endingOfError(`${pickString(message, 'errorCode')} ${pickString(message, 'errorMessage')}`),
        at,
      );
    else if (calls.length > 0) noteActivity(turn, at);
    else if (text === dialect.silence) noteEnding(turn, 'done', at);
    else noteAnswer(turn, text, at);
    for (const call of calls) takeCall(call, turn);
  }

  function takeMessage(entry: unknown): string | undefined {
    const message = pickValue(entry, 'message');
    const [role, turn] = [pickValue(message, 'role'), branches.tip()];
    const at = pickTime(entry, 'timestamp') ?? timeOf(pickValue(message, 'timestamp'));
    if (!at) return WITHOUT_TIME;
    if (role === 'assistant' || role === 'toolResult') busyUntil = at;
    if (role === 'user') {
      // An entry's id is short, and the first files have none.
      const hostId = `${pickString(entry, 'id') ?? ''}@${at}`;
      const prompt = {
        text: textOf(pickValue(message, 'content')),
        at: timeOf(pickValue(message, 'timestamp')) ?? at,
      };
      if (dialect.queues && turn && prompt.at < busyUntil) return void turn.asides.push(prompt);
      const opened = newTurn(prompt, {
        session,
        hostId,
        speaker: 'typed',
        where: { cwd },
        ...dialect.opening(message, header),
      });
      turns.push(opened);
      branches.open(opened);
    } else if (role === 'assistant' && turn) takeAssistant(message, turn, at);
    else if (role === 'toolResult') {
      waiting.get(pickValue(message, 'toolCallId'))?.(message);
      waiting.delete(pickValue(message, 'toolCallId'));
    }
    return undefined;
  }

  return {
    take(entry) {
      const type = pickString(entry, 'type');
      if (type === 'session')
        [header, session, cwd] = [entry, pickString(entry, 'id') ?? '', pickString(entry, 'cwd')];
      // A host also begins anew, with no parent, after a reset, which takes nothing back.
      branches.goBackTo(pickString(entry, 'parentId'));
      const isKnown = type === 'session' || BOOKKEEPING.includes(` ${type} `);
      const trouble = type === 'message' ? takeMessage(entry) : isKnown ? undefined : ofType(type);
      branches.pass(pickString(entry, 'id'));
      return trouble;
    },
    finish() {
      branches.markRewound();
      return { turns, messageTimes: [] };
    },
  };
}

/** The words and the time of an entry in the user's role. */
export const promptOfEntry = (entry: unknown): Message | undefined =>
  pickValue(entry, 'message.role') === 'user'
    ? { text: textOf(pickValue(entry, 'message.content')), at: pickTime(entry, 'timestamp') ?? '' }
    : undefined;
