import { join } from 'node:path';
import {
  type History,
  type PastEvent,
  pickList,
  pickStringFromObject as pickString,
  pickValue,
  textOf,
} from '@waggle/hive-mind-hooks-core';
import { changedFile, folderOf, isMachinePrompt } from './adapter.js';
import { paths } from './paths.js';

const isToolResult = (line: unknown): boolean =>
  pickList(line, 'message.content').some((block) => pickValue(block, 'type') === 'tool_result');

const isAside = (line: unknown): boolean =>
  ['isMeta', 'isSidechain', 'isCompactSummary', 'isApiErrorMessage'].some(
    (flag) => pickValue(line, flag) === true,
  ) || pickValue(line, 'message.model') === '<synthetic>';

async function* read(lines: AsyncIterable<unknown>): AsyncGenerator<PastEvent> {
  let turn: (Omit<PastEvent, 'kind' | 'text'> & { files: string[] }) | undefined;
  let reply: { id: unknown; text: string; time: string } | undefined;
  let opened: string | undefined;
  const finished = (): PastEvent[] =>
    turn && reply ? [{ ...turn, kind: 'reply', text: reply.text, time: reply.time }] : [];

  for await (const line of lines) {
    const type = pickValue(line, 'type');
    const [sessionId, cwd, time] = ['sessionId', 'cwd', 'timestamp'].map((key) => pickString(line, key));
    if ((type !== 'user' && type !== 'assistant') || !sessionId || !cwd || !time || isAside(line)) continue;
    opened ??= cwd;
    turn?.files.push(...changedFile(line));
    const text = isToolResult(line) ? '' : textOf(pickValue(line, 'message.content'));
    if (!text.trim() || text.startsWith('[Request interrupted')) continue;
    if (type === 'assistant') {
      // One message is written as a line for each block.
      const id = pickValue(line, 'message.id');
      reply = { id, time, text: id !== undefined && id === reply?.id ? `${reply.text}\n${text}` : text };
      continue;
    }
    yield* finished();
    reply = undefined;
    turn = {
      sessionId,
      time,
      cwd: folderOf(cwd, opened),
      turnId: pickString(line, 'promptId', 'uuid') ?? time,
      files: [],
    };
    if (!isMachinePrompt(text) && pickValue(line, 'promptSource') !== 'system')
      yield { ...turn, kind: 'prompt', text };
  }
  yield* finished();
}

export const history: History = {
  folders: (machine) => [join(paths(machine).home, 'projects')],
  recognises: (line) => pickString(line, 'sessionId') !== undefined && pickString(line, 'type') !== undefined,
  read,
};
