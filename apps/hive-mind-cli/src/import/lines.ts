import { createReadStream } from 'node:fs';
import { TextDecoder } from 'node:util';
import { encodingOf, errorCode } from '@waggle/hive-mind-shim-core';

const MAX_LINE_CHARS = 32 * 1024 * 1024;

export interface Line {
  number: number;
  /** Undefined for a line that is over the limit. */
  text: string | undefined;
}

async function* bytesOf(path: string, onBytes?: (count: number) => void): AsyncGenerator<Uint8Array> {
  const chunks: Uint8Array[] = [];
  const zstd = path.endsWith('.zst')
    ? new (await import('fzstd')).Decompress((chunk) => chunks.push(chunk))
    : undefined;
  for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
    onBytes?.(chunk.length);
    if (zstd) zstd.push(chunk);
    yield* zstd ? chunks.splice(0) : [chunk];
  }
  zstd?.push(new Uint8Array(), true);
  yield* chunks;
}

async function* textOf(path: string, onBytes?: (count: number) => void): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  try {
    for await (const chunk of bytesOf(path, onBytes)) {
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
export async function* readLines(path: string, onBytes?: (count: number) => void): AsyncGenerator<Line> {
  let number = 0;
  let pending: string | undefined = '';
  for await (const chunk of textOf(path, onBytes)) {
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
