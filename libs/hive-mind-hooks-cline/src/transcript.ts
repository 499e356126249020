// Cline's messages as turns. A plugin is given calls and results under other names than the session's file has.
import { resolve } from 'node:path';
import {
  endingOfError,
  filesInPatch,
  newTurn,
  noteActivity,
  noteAnswer,
  noteEnding,
  pickList,
  pickStringFromObject as pickString,
  pickValue,
  type RecordedTurn,
  safeJsonParse,
  startCommand,
  textOf,
  type TranscriptReader,
  WITHOUT_TIME,
} from '@waggle/hive-mind-hooks-core/runtime';
import { inputOf, isPrompt, timeIn } from './messages.js';
import { speakerOfSession } from './speaker.js';

const blocksOf = (message: unknown, type: RegExp): unknown[] =>
  pickList(message, 'content').filter((block) => type.test(pickString(block, 'type') ?? ''));

const nameOf = (call: unknown): string | undefined => pickString(call, 'name', 'toolName');

/** A command is a line, or a program with its arguments. */
const lineOf = (command: unknown): string =>
  typeof command === 'string'
    ? command
    : [pickString(command, 'command'), ...pickList(command, 'args')].join(' ');

function outcomeOf(result: unknown): { exitCode?: number; output?: string } {
  const code = /exited with code (\d+)/.exec(pickString(result, 'error') ?? '')?.[1];
  return {
    exitCode: pickValue(result, 'success') === true ? 0 : code ? Number(code) : undefined,
    output: pickString(result, 'result')?.replace(/^\[Command exited with code \d+\]\n/, ''),
  };
}

const filesOf = (call: unknown): string[] =>
  nameOf(call) === 'editor'
    ? [pickString(call, 'input.path') ?? []].flat()
    : filesInPatch(pickString(call, 'input.input', 'input'));

/** `commandOf` finds the command that a prompt is the template of. */
export function readTranscript(
  manifest: unknown,
  commandOf?: (prompt: string) => string | undefined,
): TranscriptReader {
  const turns: RecordedTurn[] = [];
  const waiting = new Map<string | undefined, (output: unknown, at: string) => void>();
  const [cwd, speaker] = [pickString(manifest, 'cwd'), speakerOfSession(manifest)];
  const forkedAt = pickString(manifest, 'metadata.fork.forkedAt') ?? '';

  function takePrompt(message: unknown, text: string, at: string): void {
    const command = speaker === 'typed' || speaker === 'script' ? commandOf?.(text) : undefined;
    turns.push(
      newTurn(
        { text: command ?? text, at },
        {
          session: pickString(manifest, 'session_id') ?? '',
          hostId: pickString(message, 'id') ?? at,
          speaker: command ? 'template' : speaker,
          where: { cwd, branch: pickString(manifest, 'metadata.git.branch') },
          copyOf: at < forkedAt ? pickString(manifest, 'metadata.fork.forkedFromSessionId') : undefined,
        },
      ),
    );
  }

  function takeCall(call: unknown, turn: RecordedTurn): void {
    const [id, name] = [pickString(call, 'id', 'toolCallId'), nameOf(call)];
    if (name === 'run_commands') {
      const given = pickValue(call, 'input.commands') ?? pickValue(call, 'input');
      const ends = [given].flat().map((command) => startCommand(turn, lineOf(command)));
      waiting.set(id, (results, at) => {
        for (const [index, result] of [results].flat().entries()) {
          ends[index]?.(outcomeOf(result));
          if (pickString(result, 'error')?.endsWith('Command was aborted'))
            noteEnding(turn, 'interrupted', at);
        }
      });
    } else if (name === 'editor' || name === 'apply_patch')
      waiting.set(id, (result) => {
        if (pickValue(result, 'success') === true)
          turn.files.push(...filesOf(call).map((path) => (cwd ? resolve(cwd, path) : path)));
      });
    // In yolo mode, the only way to end a turn.
    else if (name === 'submit_and_exit')
      waiting.set(id, (_result, at) => noteAnswer(turn, pickString(call, 'input.summary') ?? '', at));
  }

  function takeAssistant(message: unknown, turn: RecordedTurn, at: string): void {
    const [calls, text] = [blocksOf(message, /^tool(_use|-call)$/), textOf(pickValue(message, 'content'))];
    if (pickValue(message, 'metadata.displayRole') === 'error') noteEnding(turn, endingOfError(text), at);
    else if (calls.length > 0) noteActivity(turn, at);
    else noteAnswer(turn, text, at);
    for (const call of calls) takeCall(call, turn);
  }

  function take(message: unknown): string | undefined {
    const [at, text, turn] = [timeIn(message), inputOf(message), turns.at(-1)];
    if (!at) return WITHOUT_TIME;
    for (const result of blocksOf(message, /^tool[_-]result$/)) {
      const id = pickString(result, 'tool_use_id', 'toolCallId');
      const output = pickValue(result, 'output') ?? pickValue(result, 'content');
      waiting.get(id)?.(typeof output === 'string' ? safeJsonParse(output) : output, at);
      waiting.delete(id);
    }
    if (text !== undefined && isPrompt(message)) takePrompt(message, text, at);
    else if (text) turn?.asides.push({ text, at });
    else if (turn && pickValue(message, 'role') === 'assistant') takeAssistant(message, turn, at);
    return undefined;
  }

  return { take, finish: () => ({ turns, messageTimes: [] }) };
}
