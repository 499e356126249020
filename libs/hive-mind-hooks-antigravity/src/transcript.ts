// Antigravity CLI's transcript_full.jsonl as turns, for the hooks and for import alike. Each line is a step.
import {
  insideTag,
  lastLines,
  newTurn,
  noteActivity,
  noteAnswer,
  ofType,
  pickList,
  pickNumber,
  pickStringFromObject as pickString,
  pickTime,
  pickValue,
  type RecordedTurn,
  type RecordLine,
  safeJsonParse,
  type SentPrompt,
  startCommand,
  type TranscriptReader,
  turnsOf,
  WITHOUT_TIME,
} from '@waggle/hive-mind-hooks-core/runtime';

// The last two are their names from 1.5 on.
const EDITS = [
  'write_to_file',
  'replace_file_content',
  'multi_replace_file_content',
  'write_file',
  'edit_file',
];

const ASIDE_FROM_THE_WORK = ['SYSTEM_MESSAGE', 'EPHEMERAL_MESSAGE', 'CONVERSATION_HISTORY', 'CHECKPOINT'];

/** The host adds blocks of its own after the request, such as the time. */
export const wordsOf = (content: string): string => insideTag(content, 'USER_REQUEST') ?? content;

/** Some releases write each argument as a JSON string of its own. */
function argument(call: unknown, ...names: string[]): string | undefined {
  const text = pickString(pickValue(call, 'args'), ...names);
  const inner = text?.startsWith('"') ? safeJsonParse(text) : undefined;
  return typeof inner === 'string' ? inner : text;
}

/** What to do with the step that holds a call's result. */
function takeCall(call: unknown, turn: RecordedTurn): (step: unknown) => void {
  const name = pickString(call, 'name') ?? '';
  const [line, path] = [argument(call, 'CommandLine'), argument(call, 'TargetFile', 'Path')];
  if (name === 'run_command' && line) {
    const end = startCommand(turn, line);
    return (step) => {
      const report = pickString(step, 'content') ?? '';
      const code = /exited with code (\d+)/.exec(report)?.[1];
      if (code) end({ exitCode: Number(code), output: /output:\r?\n([^]*)/i.exec(report)?.[1] });
    };
  }
  return (step) => {
    if (EDITS.includes(name) && path && pickValue(step, 'status') === 'DONE') turn.files.push(path);
  };
}

/** The steps name neither their session nor its folder. */
export function readTranscript(session = ''): TranscriptReader {
  const turns: RecordedTurn[] = [];
  /** Calls have no ids: their results follow in their order. */
  let waiting: ReturnType<typeof takeCall>[] = [];

  function take(step: unknown): string | undefined {
    const [type, content = ''] = [pickString(step, 'type'), pickString(step, 'content')];
    if (type !== 'USER_INPUT' && type !== 'PLANNER_RESPONSE') {
      if (!type || pickValue(step, 'step_index') === undefined) return ofType(type);
      if (!ASIDE_FROM_THE_WORK.includes(type)) waiting.shift()?.(step);
      return undefined;
    }
    const [at, turn, calls] = [pickTime(step, 'created_at'), turns.at(-1), pickList(step, 'tool_calls')];
    if (!at) return WITHOUT_TIME;
    waiting = [];
    if (type === 'USER_INPUT') {
      const hostId = `${pickNumber(step, 'step_index')} ${at}`;
      const speaker = (pickString(step, 'source') ?? 'USER_EXPLICIT') === 'USER_EXPLICIT' ? 'typed' : 'host';
      turns.push(newTurn({ text: wordsOf(content), at }, { session, hostId, speaker, where: {} }));
    } else if (turn && calls.length > 0) {
      noteActivity(turn, at);
      waiting = calls.map((call) => takeCall(call, turn));
    } else if (turn) noteAnswer(turn, content, at);
    return undefined;
  }

  return { take, finish: () => ({ turns, messageTimes: [] }) };
}

const isOfType = ({ raw, parse }: RecordLine, type: string): boolean =>
  raw.includes(`"${type}"`) && pickValue(parse(), 'type') === type;

/** The transcript's last turn, unless it lags. */
export function recentTurn(path: string, { matches }: Pick<SentPrompt, 'matches'>): RecordedTurn | undefined {
  const steps = lastLines(path, '', (line) => isOfType(line, 'USER_INPUT')).map(({ parse }) => parse());
  const turn = turnsOf(readTranscript(), steps).at(-1);
  return turn?.prompt && (turn.speaker === 'host' || matches(turn.prompt.text)) ? turn : undefined;
}

/** What the model is about to answer, if that is on disk: a prompt, or the host's own message, as when a task ends. */
export function pendingInput(path: string): { text: string; isOwn: boolean } | undefined {
  const lines = lastLines(
    path,
    '',
    (line) => isOfType(line, 'USER_INPUT') || isOfType(line, 'PLANNER_RESPONSE'),
  );
  const [turn] = turnsOf(readTranscript(), [lines[0]?.parse()]);
  if (turn?.prompt) return { text: turn.prompt.text, isOwn: turn.speaker === 'typed' };
  const isWoken =
    lines[0] &&
    isOfType(lines[0], 'PLANNER_RESPONSE') &&
    lines.some((line) => isOfType(line, 'SYSTEM_MESSAGE'));
  return isWoken ? { text: '', isOwn: false } : undefined;
}
