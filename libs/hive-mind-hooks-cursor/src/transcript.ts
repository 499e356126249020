// Cursor's agent transcripts as turns. They have no tool results, so an edit is an attempt and no command has an outcome.
import {
  blocksOfType,
  endingOfError,
  type EventAdapter,
  filesInPatch,
  insideTag,
  isLatestPrompt,
  lastLines,
  newTurn,
  noteActivity,
  noteAnswer,
  noteEnding,
  ofType,
  pickList,
  pickStringFromObject as pickString,
  pickValue,
  type RecordedTurn,
  type RecordLine,
  type SentPrompt,
  startCommand,
  stepsOf,
  textOf,
  timeOf,
  transcriptOf,
  type TranscriptReader,
  turnsOf,
} from '@waggle/hive-mind-hooks-core/runtime';
import { laterId } from '@waggle/hive-mind-shim-core/internal';

const wordsOf = (line: unknown): string => textOf(pickValue(line, 'message.content'));
const typedIn = (line: unknown): string => insideTag(wordsOf(line), 'user_query') ?? wordsOf(line);

/** As in `Saturday, Dec 26, 2026, 7:42 AM (UTC+1)`. */
const timeIn = (line: unknown): number =>
  Date.parse(insideTag(wordsOf(line), 'timestamp')?.replace(/[()]/g, '') ?? '');

function takeCall(call: unknown, turn: RecordedTurn): void {
  const [name, input] = [pickValue(call, 'name'), pickValue(call, 'input')];
  const [line, path] = [pickString(input, 'command'), pickString(input, 'path')];
  if (name === 'Shell' && line) startCommand(turn, line);
  else if ((name === 'Write' || name === 'StrReplace') && path) turn.files.push(path);
  // A call that merges names only the items that it changes.
  else if (name === 'TodoWrite' && !pickValue(input, 'merge')) turn.steps = stepsOf(pickList(input, 'todos'));
  else if (name === 'TodoWrite') turn.steps = undefined;
  else if (name === 'ApplyPatch')
    turn.files.push(...filesInPatch(typeof input === 'string' ? input : pickString(input, 'patch', 'input')));
}

/** Only prompts have a time, to the minute, and not all of them. The others are counted on from `began`. */
export function readTranscript(session = '', began = Date.now()): TranscriptReader {
  const turns: RecordedTurn[] = [];
  let clock: number | undefined;
  function tick(stated = NaN): string {
    clock = clock === undefined ? stated || began : Math.max(stated || 0, clock + 1);
    return timeOf(clock) ?? '';
  }
  return {
    take(line) {
      const [role, turn] = [pickValue(line, 'role'), turns.at(-1)];
      if (role === 'user') {
        const opening = {
          session,
          hostId: laterId(`${session} ${turns.length}`, typedIn(line)),
          speaker: 'typed',
          where: {},
        } as const;
        turns.push(newTurn({ text: typedIn(line), at: tick(timeIn(line)) }, opening));
      } else if (role === 'assistant' && turn) {
        const calls = blocksOfType(line, 'tool_use');
        if (calls.length > 0) noteActivity(turn, tick());
        else noteAnswer(turn, wordsOf(line).replaceAll('[REDACTED]', '').trim(), tick());
        for (const call of calls) takeCall(call, turn);
      } else if (pickValue(line, 'type') === 'turn_ended') {
        if (!turn || (pickValue(line, 'status') ?? 'success') === 'success') return undefined;
        const error = pickString(line, 'error', 'status') ?? '';
        noteActivity(turn, tick());
        noteEnding(turn, error.includes('aborted') ? 'interrupted' : endingOfError(error), tick());
      } else if (role !== 'assistant') return ofType(pickValue(line, 'type') ?? role);
      return undefined;
    },
    finish: () => ({ turns, messageTimes: [] }),
  };
}

const isPrompt = ({ raw, parse }: RecordLine): boolean =>
  raw.includes('"user"') && pickValue(parse(), 'role') === 'user';

/** The transcript's last turn, unless it lags. */
export function recentTurn(path: string, { matches }: Pick<SentPrompt, 'matches'>): RecordedTurn | undefined {
  const lines = lastLines(path, '', isPrompt);
  const turn = turnsOf(
    readTranscript(),
    lines.map(({ parse }) => parse()),
  ).at(-1);
  return turn?.prompt && matches(turn.prompt.text) ? { ...turn, ended_at: undefined } : undefined;
}

/** The reply at `stop`, for a turn whose `afterAgentResponse` did not arrive. */
export const replyFromTranscript: EventAdapter['extractResponse'] = (payload, { session }) => {
  if (session.last?.reply || pickValue(payload, 'status') !== 'completed') return undefined;
  const path = transcriptOf(payload);
  return recentTurn(path, { matches: (text) => isLatestPrompt(session, text) })?.answers.at(-1)?.text;
};

/** A subagent's transcript is in a folder beside its parent's. */
export const isSubagents = (path = ''): boolean => /[\\/]subagents[\\/][^\\/]+$/.test(path);
