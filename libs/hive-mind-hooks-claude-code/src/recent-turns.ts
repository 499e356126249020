// The end of a session file, as a hook reads it: only the lines that a turn keeps anything of are parsed.
import { basename, join } from 'node:path';
import {
  blocksOfType,
  lastLines,
  listFolder,
  pickValue,
  readJsonFile,
  type RecordedTurn,
  type RecordLine,
} from '@waggle/hive-mind-hooks-core/runtime';
import type { Link } from './rewinds.js';
import { linkOf, readTranscript } from './transcript.js';

const PROMPT_ID = /"promptId": ?"([^"]*)"/;
const ROUTINE = /"type": ?"(tool_use|tool_result|thinking|attachment|progress|api-request[^"]*)"/;
const NOTABLE = /"(structuredPatch|answers|plan|ExitPlanMode|queued_command)"|"is_error": ?true/;

const WORK_CALL = /"name": ?"(?:Bash|PowerShell|TodoWrite|TaskCreate|TaskUpdate)"/;
/** Twice as many as a turn keeps. */
const MAX_CALLS = 80;

/** The lines of the latest calls that a turn keeps, and of their results. */
function workAmong(lines: readonly RecordLine[]): Set<RecordLine> {
  const calls = lines
    .filter(({ raw }) => raw.includes('"tool_use"') && WORK_CALL.test(raw))
    .slice(-MAX_CALLS);
  const ids = new Set(
    calls.flatMap((line) => blocksOfType(line.parse(), 'tool_use').map((call) => pickValue(call, 'id'))),
  );
  const results =
    ids.size > 0 ? lines.filter(({ raw }) => ids.has(/"tool_use_id": ?"([^"]*)"/.exec(raw)?.[1])) : [];
  return new Set([...calls, ...results]);
}

/** A turn's own records name only the tasks that it made. */
function tasksOf(path: string): unknown[] {
  const folder = join(path, '../../../tasks', basename(path, '.jsonl'));
  const names = listFolder(folder).filter((name) => /^\d+\.json$/.test(name));
  return names
    .sort((a, b) => parseInt(a) - parseInt(b))
    .flatMap((name) => readJsonFile(join(folder, name)) ?? []);
}

/** The turns with a prompt id, read from the message that they follow: a rewind's turns lie between the two. */
export function recentTurns(path: string, promptId: string): RecordedTurn[] {
  /** The records by which the first of those turns hangs on that message. */
  const links = new Set<RecordLine>();
  let above: Link['parent'];
  const lines = lastLines(path, promptId, (line) => {
    const id = PROMPT_ID.exec(line.raw)?.[1];
    const isPrompt = id === promptId && !ROUTINE.test(line.raw);
    const record = isPrompt || (above && line.raw.includes(above)) ? line.parse() : undefined;
    const { uuid, parent } = record ? linkOf(record) : ({} as Link);
    if (isPrompt || (uuid && uuid === above)) {
      links.add(line);
      // A built-in or a shell command can stand between a rewind and its prompt.
      const isModels =
        pickValue(record, 'type') === 'assistant' || ROUTINE.exec(line.raw)?.[1] === 'tool_result';
      above = isPrompt ? parent : isModels ? undefined : parent;
    }
    return links.size > 0 && above === undefined && id !== undefined && id !== promptId;
  });
  const isAboutTasks = lines.some(({ raw }) => raw.includes('"TaskUpdate"') || raw.includes('"TaskCreate"'));
  const { take, finish } = readTranscript(isAboutTasks ? tasksOf(path) : []);
  const work = workAmong(lines);
  let hasSpoken = false;
  for (const line of lines) {
    const routine = ROUTINE.exec(line.raw)?.[1];
    // A tool call shows that the words before it were only a remark.
    if (
      routine &&
      !(hasSpoken && routine === 'tool_use') &&
      !links.has(line) &&
      !work.has(line) &&
      !NOTABLE.test(line.raw)
    )
      continue;
    take(line.parse());
    hasSpoken = !routine;
  }
  return finish().turns;
}
