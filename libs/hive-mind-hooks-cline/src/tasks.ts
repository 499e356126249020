// A task of the layout before Cline 3 as turns, from `ui_messages.json`, which has the user's words as typed.
import { resolve } from 'node:path';
import {
  endingOfError,
  newTurn,
  noteActivity,
  noteAnswer,
  noteEnding,
  pickStringFromObject as pickString,
  pickValue,
  type RecordedTurn,
  safeJsonParse,
  startCommand,
  timeOf,
  type TranscriptReader,
  WITHOUT_TIME,
} from '@waggle/hive-mind-hooks-core/runtime';

const EDITS = /^(editedExistingFile|newFileCreated|fileDeleted)$/;
const FOLDER = /^# Current Working Directory \(((?:\/|[a-z]:).*)\) Files$/im;
const AFTER_RESULT = /\n+(?:<environment_details>|# task_progress|# TODO LIST|\[\w+(?: for .*)?\] Result:)/;

/** A command's exit code is only in the next request to the model. */
function outcomeIn(request: string, line: string): { exitCode?: number; output?: string } {
  const result = request.split(`[execute_command for '${line}'] Result:\n`)[1]?.split(AFTER_RESULT)[0] ?? '';
  const code = /^Command .*exit code (\d+)/.exec(result)?.[1];
  return { exitCode: code ? Number(code) : undefined, output: result.replace(/^.*\n?(Output:\n)?/, '') };
}

interface Task {
  session: string;
  speaker: RecordedTurn['speaker'];
  /** From the list of tasks, which has the folder where the task was last open (2.18.0). */
  cwd?: string;
  /** What the model wrote in earlier tasks to begin a new one, which then has it as its prompt. */
  handovers: Set<string>;
}

export function readTask({ session, speaker, cwd, handovers }: Task): TranscriptReader {
  const turns: RecordedTurn[] = [];
  let waiting: ((request: string) => void)[] = [];
  let question: string | undefined;
  let isResumed = false;

  function takeWords(text: string, at: string, turn?: RecordedTurn): void {
    if (turn && !turn.ending && !isResumed) return void turn.asides.push({ text, at, question });
    const who = handovers.has(text) ? 'host' : /^\/[\w.:-]+(\s|$)/.test(text) ? 'template' : speaker;
    turns.push(
      newTurn({ text, at }, { session, hostId: at, hasLocalId: true, speaker: who, where: { cwd } }),
    );
    isResumed = false;
  }

  function takeRequest(body: unknown, turn: RecordedTurn, at: string): void {
    const request = pickString(body, 'request') ?? '';
    const details = request.split('<environment_details>').slice(1).at(-1) ?? '';
    turn.where.cwd = cwd = FOLDER.exec(details)?.[1] ?? cwd;
    // Work that was allowed joins the list as it is gone through.
    for (const end of waiting) end(request);
    [waiting, question, isResumed] = [[], undefined, false];
    noteActivity(turn, at);
    const error = pickString(body, 'streamingFailedMessage');
    if (pickValue(body, 'cancelReason') === 'user_cancelled') noteEnding(turn, 'interrupted', at);
    else if (error) noteEnding(turn, endingOfError(error), at);
  }

  /** What Cline says it does, it does. What it asks to do, the user may refuse. */
  function takeWork(isAsked: boolean, work: () => void): void {
    if (!isAsked) return work();
    waiting.push((request) => request.includes('The user denied this') || work());
  }

  function takeCommand(line: string, turn: RecordedTurn): void {
    const end = startCommand(turn, line);
    waiting.push((request) => end(outcomeIn(request, line)));
  }

  function takeStep(kind: string, isAsked: boolean, text: string, turn: RecordedTurn, at: string): void {
    const body = safeJsonParse(text);
    const [path, chosen] = [pickString(body, 'path'), pickString(body, 'selected')];
    if (kind === 'api_req_started') takeRequest(body, turn, at);
    else if (kind === 'command') takeWork(isAsked, () => takeCommand(text.replace(/REQ_APP$/, ''), turn));
    else if (kind === 'tool' && path && EDITS.test(pickString(body, 'tool') ?? ''))
      takeWork(isAsked, () => turn.files.push(resolve(cwd ?? '', path)));
    else if (kind === 'completion_result') noteAnswer(turn, text.replace(/HAS_CHANGES$/, ''), at);
    else if (kind === 'plan_mode_respond') noteAnswer(turn, pickString(body, 'response') ?? '', at);
    else if (kind === 'api_req_failed') noteEnding(turn, endingOfError(text), at);
    else if (kind === 'error_retry')
      noteEnding(turn, endingOfError(pickString(body, 'errorMessage') ?? ''), at);
    else if (kind === 'api_req_retried') noteActivity(turn, at);
    else if (kind === 'new_task') handovers.add(text);
    else if (kind.startsWith('resume_')) [waiting, isResumed] = [[], true];
    else if (kind === 'followup') {
      question = pickString(body, 'question') ?? text;
      if (chosen) turn.asides.push({ text: '', at, question, chosen: [chosen] });
    }
  }

  function take(message: unknown): string | undefined {
    const [at, kind = ''] = [timeOf(pickValue(message, 'ts')), pickString(message, 'say', 'ask')];
    const [text, turn] = [pickString(message, 'text') ?? '', turns.at(-1)];
    if (!at) return WITHOUT_TIME;
    // A task begins with its prompt, even where that has the kind of the model's remarks.
    if (kind === 'task' || (!turn && kind === 'text') || (kind === 'user_feedback' && text))
      takeWords(text, at, turn);
    else if (turn && pickValue(message, 'partial') !== true)
      takeStep(kind, pickValue(message, 'type') === 'ask', text, turn, at);
    return undefined;
  }

  function finish(): ReturnType<TranscriptReader['finish']> {
    if (turns.some(({ where }) => !where.cwd)) throw new Error('it does not say which folder it ran in');
    return { turns, messageTimes: [] };
  }

  return { take, finish };
}
