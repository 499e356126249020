import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { TextDecoder } from 'node:util';
import { encodingOf, errorCode, errorMessage } from '@waggle/hive-mind-shim-core/internal';

export const MAX_LINE_BYTES = 32 * 1024 * 1024;
// Four bytes can unpack to 128 KB, and all that one piece holds is unpacked at once.
const ZSTD_PIECE_BYTES = 2048;

export interface Line {
  number: number;
  /** Undefined for a line that is over the limit. */
  text: string | undefined;
  /** Whether some of its bytes were not UTF-8, and so are missing from the text. */
  garbled: boolean;
}

async function* bytesOf(path: string, onBytes?: (count: number) => void): AsyncGenerator<Uint8Array> {
  const chunks: Uint8Array[] = [];
  const zstd = path.endsWith('.zst')
    ? new (await import('fzstd')).Decompress((chunk) => chunks.push(chunk))
    : undefined;
  for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
    onBytes?.(chunk.length);
    if (!zstd) yield chunk;
    for (let at = 0; zstd && at < chunk.length; at += ZSTD_PIECE_BYTES) {
      zstd.push(chunk.subarray(at, at + ZSTD_PIECE_BYTES));
      yield* chunks.splice(0);
    }
  }
  zstd?.push(new Uint8Array(), true);
  yield* chunks;
}

async function* utf8Of(path: string, onBytes?: (count: number) => void): AsyncGenerator<Uint8Array> {
  let decoder: TextDecoder | undefined;
  try {
    for await (const chunk of bytesOf(path, onBytes)) {
      decoder ??= new TextDecoder(encodingOf(chunk));
      yield decoder.encoding === 'utf-8' ? chunk : Buffer.from(decoder.decode(chunk, { stream: true }));
    }
  } catch (error) {
    const causes: Record<string, string> = {
      ENOENT: 'there is no such file',
      EISDIR: 'it is a folder',
      EACCES: 'permission is denied',
    };
    throw new Error(`Cannot read ${path}: ${causes[errorCode(error) ?? ''] ?? errorMessage(error)}.`, {
      cause: error,
    });
  }
  yield Buffer.from('\n');
}

/** The lines of a file that are not blank. Not readline, which would hold a line of any length in memory. */
export async function* readLines(path: string, onBytes?: (count: number) => void): AsyncGenerator<Line> {
  let [number, size] = [0, 0];
  const pieces: Uint8Array[] = [];
  function keep(piece: Uint8Array): void {
    size += piece.length;
    if (size <= MAX_LINE_BYTES) pieces.push(piece);
  }
  for await (let chunk of utf8Of(path, onBytes)) {
    for (let end; (end = chunk.indexOf(0x0a)) >= 0; chunk = chunk.subarray(end + 1)) {
      keep(chunk.subarray(0, end));
      const bytes = Buffer.concat(pieces.splice(0));
      const text = size > MAX_LINE_BYTES ? undefined : bytes.toString().trim();
      [number, size] = [number + 1, 0];
      if (text !== '') yield { number, text, garbled: !isUtf8(bytes) };
    }
    keep(chunk);
  }
}
