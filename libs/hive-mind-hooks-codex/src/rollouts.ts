// Parts of Codex's session files, and what one file says about others.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import {
  firstRecord,
  lastLines,
  pickList,
  pickNumber,
  pickStringFromObject as pickString,
  pickValue,
  type RecordedTurn,
  type RecordLine,
  safeJsonParse,
} from '@waggle/hive-mind-hooks-core/runtime';
import { readTranscript } from './transcript.js';

export const SESSION_FOLDERS = ['sessions', 'archived_sessions'];
const ROUTINE =
  /"type": ?"(response_item|token_\w+|turn_context|world_state|CommandExecution|Reasoning|agent_reasoning|exec_command_\w+)"/;
const NOTABLE = /request_user_input|\\"answers\\"|<proposed_plan>|<hook_prompt|update_plan/;
const COMMAND = /"(CommandExecution|function_call|function_call_output)"/;
/** Enough for twice as many commands as a turn keeps, at up to three lines each. */
const MAX_COMMAND_LINES = 240;
const LANDMARK =
  /"type": ?"(task_started|task_complete|turn_aborted|thread_rolled_back|user_message|UserMessage)"/;
const ANSWERED = /"last_agent_message": ?"/;
/** A record's types are among its first keys. */
const HEAD_CHARS = 400;

const homeOf = (path: string): string | undefined => /^(.*)[\\/](archived_)?sessions[\\/]/.exec(path)?.[1];
const isThere = (path: string): boolean => statSync(path, { throwIfNoEntry: false }) !== undefined;

let lastHeader: { path: string; record: unknown } | undefined;

export function headerOf(path: string): unknown {
  if (lastHeader?.path !== path || !lastHeader.record)
    lastHeader = { path, record: firstRecord(path, '"session_meta"') };
  return lastHeader.record;
}

function turnsIn(path: string, lines: readonly RecordLine[]): RecordedTurn[] {
  const { take, finish } = readTranscript();
  take(headerOf(path));
  let hasSpoken = false;
  const commands = new Set(
    lines.filter(({ raw }) => COMMAND.test(raw.slice(0, HEAD_CHARS))).slice(-MAX_COMMAND_LINES),
  );
  for (const line of lines) {
    const { raw, parse } = line;
    const head = raw.slice(0, HEAD_CHARS);
    // A tool call shows that the words before it were only a remark.
    if (
      ROUTINE.test(head) &&
      !(hasSpoken && head.includes('_call"')) &&
      !commands.has(line) &&
      !NOTABLE.test(raw)
    )
      continue;
    take(parse());
    hasSpoken = !ROUTINE.test(head);
  }
  return finish().turns;
}

/** A rewind begins a new file, `…_SEGMENT.jsonl`, whose header says how much of the session's earlier files stands. */
export function rewoundBefore(path: string): RecordedTurn[] {
  const [home, name] = [homeOf(path), basename(path)];
  const header = name.includes('_') ? pickValue(headerOf(path), 'payload') : undefined;
  const [session, base] = [pickString(header, 'id'), pickString(header, 'history_base.thread_id')];
  if (!home || !session || !base) return [];
  const earlier = SESSION_FOLDERS.map((folder) => join(home, folder))
    .filter(isThere)
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, String(file))))
    .filter((file) => file.endsWith('.jsonl') && basename(file).includes(session) && basename(file) < name)
    .sort((a, b) => (basename(a) < basename(b) ? -1 : 1));
  const baseAt = earlier.findIndex((file) => file.endsWith(`${base}.jsonl`));
  return earlier.slice(Math.max(0, baseAt)).flatMap((file) => {
    const end = file === earlier[baseAt] ? pickNumber(header, 'history_base.end_ordinal_exclusive') : 0;
    const stands = ({ raw }: RecordLine): boolean => !(Number(/"ordinal": ?(\d+)/.exec(raw)?.[1]) >= end);
    const abandoned = lastLines(file, '"ordinal"', stands).filter((line) => !stands(line));
    return turnsIn(file, abandoned).map((turn) => ({ ...turn, rewound: true }));
  });
}

/** The turn with an id, after those that were taken back just before it. */
export function recentTurns(path: string, turnId: string): RecordedTurn[] {
  let [hasBegun, isFirst, hasPrompt, rolledBack] = [false, true, false, 0];
  const lines = lastLines(path, turnId, ({ raw, parse }) => {
    const type = LANDMARK.exec(raw.slice(0, HEAD_CHARS))?.[1];
    if (!hasBegun) hasBegun = type === 'task_started' && raw.includes(turnId);
    else if (type === 'thread_rolled_back') rolledBack += pickNumber(parse(), 'payload.num_turns');
    else if (type === 'user_message' || type === 'UserMessage') [hasPrompt, isFirst] = [true, false];
    else if (type) {
      // A shell command is a turn too, and can stand between a rewind and the next prompt.
      if (type === 'turn_aborted' || ANSWERED.test(raw)) isFirst = false;
      if (!isFirst && !(rolledBack > 0)) return true;
      // A turn without a prompt, such as a compaction, is not counted.
      if (type === 'task_started') [rolledBack, hasPrompt] = [rolledBack - Number(hasPrompt), false];
    }
    return false;
  });
  return lines.length === 0 ? [] : [...(isFirst ? rewoundBefore(path) : []), ...turnsIn(path, lines)];
}

/** The file of another tool's that Codex made a session from. */
export function originalOf(path: string, session: string): string | undefined {
  const list = join(homeOf(path) ?? '', 'external_agent_session_imports.json');
  const records =
    homeOf(path) && isThere(list) ? pickList(safeJsonParse(readFileSync(list, 'utf8')), 'records') : [];
  return pickString(
    records.find((record) => pickValue(record, 'imported_thread_id') === session),
    'source_path',
  );
}
