import { join } from 'node:path';
import {
  eventsFrom,
  type History,
  NO_TURNS,
  pickStringFromObject as pickString,
  pickValue,
} from '@waggle/hive-mind-hooks-core';
import { paths } from './paths.js';
import { readTranscript } from './transcript.js';

const SUBAGENTS = /[\\/]subagents[\\/](workflows[\\/]|agent-[^\\/]*$)/;

export const history: History = {
  folders: (machine) => [join(paths(machine).home, 'projects')],
  recognises: (line) =>
    // Qwen Code's lines are much the same, but for their `provenance` and `parts`.
    pickString(line, 'sessionId') !== undefined &&
    pickString(line, 'type') !== undefined &&
    !pickValue(line, 'provenance') &&
    !pickValue(line, 'message.parts'),
  isSession: (path) => !SUBAGENTS.test(path),
  reader: (path = '') => (SUBAGENTS.test(path) ? NO_TURNS : readTranscript()),
  read: eventsFrom(readTranscript),
};
