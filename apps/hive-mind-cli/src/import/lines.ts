import { createReadStream } from 'node:fs';
import { TextDecoder } from 'node:util';
import { encodingOf, errorCode } from '@waggle/hive-mind-shim-core';

export const MAX_LINE_CHARS = 32 * 1024 * 1024;

export interface Line {
  number: number;
  /** Undefined for a line that is over the limit. */
  text: string | undefined;
}

async function* textOf(path: string): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  try {
    for await (const chunk of path === '-'
      ? process.stdin
      : createReadStream(path, { highWaterMark: 1 << 18 })) {
      decoder ??= new TextDecoder(encodingOf(chunk));
      yield decoder.decode(chunk, { stream: true });
    }
  } catch (error) {
    const causes: Record<string, string> = {
      ENOENT: 'there is no such file',
      EISDIR: 'it is a folder',
      EACCES: 'permission is denied',
    };
    throw new Error(`Cannot read ${path}: ${causes[errorCode(error) ?? ''] ?? String(error)}.`, {
      cause: error,
    });
  }
  yield '\n';
}

/** The lines of a file that are not blank. Not readline, which would hold a line of any length in memory. */
export async function* readLines(path: string): AsyncGenerator<Line> {
  let number = 0;
  let pending: string | undefined = '';
  for await (const chunk of textOf(path)) {
    for (const [i, piece] of chunk.split('\n').entries()) {
      if (i > 0) {
        const text = pending?.trim();
        number++;
        if (text !== '') yield { number, text };
        pending = '';
      }
      pending =
        pending === undefined || pending.length + piece.length > MAX_LINE_CHARS ? undefined : pending + piece;
    }
  }
}
