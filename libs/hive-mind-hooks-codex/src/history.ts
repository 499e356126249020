import { join } from 'node:path';
import {
  type History,
  type PastEvent,
  pickStringFromObject as pickString,
  pickValue,
  textOf,
} from '@waggle/hive-mind-hooks-core';
import { changedFiles, typedPart } from './adapter.js';
import { paths } from './paths.js';

/** A prompt, in the paginated format (0.177.3) or the one before it (0.137.0). */
function promptIn(event: unknown): string | undefined {
  if (pickValue(event, 'type') === 'user_message') return pickString(event, 'message');
  if (pickValue(event, 'item.type') !== 'UserMessage') return undefined;
  return textOf(pickValue(event, 'item.content'));
}

// Only `event_msg` lines are read: the others repeat the conversation, mixed with hook context and summaries.
async function* read(lines: AsyncIterable<unknown>): AsyncGenerator<PastEvent> {
  let [sessionId, cwd, turnId]: (string | undefined)[] = [];
  let files: string[] = [];
  for await (const line of lines) {
    const [type, payload, time] = [
      pickValue(line, 'type'),
      pickValue(line, 'payload'),
      pickString(line, 'timestamp'),
    ];
    if (type === 'session_meta') {
      if (pickValue(payload, 'thread_source') === 'subagent' || pickValue(payload, 'source.subagent')) return;
      sessionId ??= pickString(payload, 'id');
    }
    if (type === 'session_meta' || type === 'turn_context') cwd = pickString(payload, 'cwd') ?? cwd;
    if (type !== 'event_msg' || !sessionId || !cwd || !time) continue;
    turnId = pickString(payload, 'turn_id') ?? turnId;
    files.push(...changedFiles(line));
    const prompt = promptIn(payload);
    if (prompt)
      yield { kind: 'prompt', sessionId, cwd, time, turnId: (turnId ??= time), text: typedPart(prompt) };
    if (pickValue(payload, 'type') !== 'task_complete') continue;
    const text = pickString(payload, 'last_agent_message');
    if (text) yield { kind: 'reply', sessionId, cwd, time, turnId: turnId ?? time, text, files };
    [turnId, files] = [undefined, []];
  }
}

export const history: History = {
  folders: (machine) => ['sessions', 'archived_sessions'].map((folder) => join(paths(machine).home, folder)),
  recognises: (line) => pickValue(line, 'type') === 'session_meta',
  read,
};
