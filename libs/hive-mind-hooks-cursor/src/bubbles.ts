// The editor's own record of a conversation, which unlike a transcript has times and the tools' results.
import {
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
  safeJsonParse,
  startCommand,
  stepsOf,
  timeOf,
  type TranscriptReader,
} from '@waggle/hive-mind-hooks-core/runtime';

const [USER, MODEL] = [1, 2];

function takeCall(call: unknown, turn: RecordedTurn): void {
  const name = pickString(call, 'name') ?? '';
  const [params, result] = ['params', 'result'].map((field) => safeJsonParse(pickString(call, field) ?? ''));
  const [line, path] = [pickString(params, 'command'), pickString(params, 'relativeWorkspacePath')];
  // `status` is `completed` on failure too, and a code of 0 is left out.
  const outcome = pickString(call, 'additionalData.status') ?? 'success';
  const hasRun =
    pickValue(call, 'status') === 'completed' && !pickValue(result, 'rejected') && outcome !== 'cancelled';
  if (name.startsWith('run_terminal_') && line) {
    const stated = pickNumber(result, 'exitCode');
    const exitCode = Number.isNaN(stated) ? Number(outcome === 'error') : stated;
    startCommand(
      turn,
      line,
    )({ exitCode: hasRun ? exitCode : undefined, output: pickString(result, 'output') });
  } else if (path && hasRun && /^(edit_file|search_replace|write)/.test(name)) turn.files.push(path);
}

/** Takes the messages of a `composerData` row. The older ones have no time, and are counted on from its own. */
export function readBubbles(session: string, composer: unknown, cwd: string | undefined): TranscriptReader {
  const turns: RecordedTurn[] = [];
  let clock = pickNumber(composer, 'createdAt') || 0;
  return {
    take(bubble) {
      const [type, text = '', turn] = [pickValue(bubble, 'type'), pickString(bubble, 'text'), turns.at(-1)];
      if (type !== USER && type !== MODEL) return ofType(String(type));
      clock = Math.max(clock + 1, Date.parse(pickTime(bubble, 'createdAt') ?? '') || 0);
      const [at, call] = [timeOf(clock) ?? '', pickValue(bubble, 'toolFormerData')];
      if (type === USER && text) {
        const hostId = pickString(bubble, 'bubbleId') ?? `${session} ${turns.length}`;
        const where = { cwd, branch: pickString(composer, 'createdOnBranch') };
        turns.push(newTurn({ text, at }, { session, hostId, speaker: 'typed', where }));
      } else if (turn && pickString(call, 'name')) {
        noteActivity(turn, at);
        takeCall(call, turn);
      } else if (turn) noteAnswer(turn, text, at);
      return undefined;
    },
    finish() {
      const last = turns.at(-1);
      if (last) last.steps = stepsOf(pickList(composer, 'todos'));
      return { turns, messageTimes: [] };
    },
  };
}
