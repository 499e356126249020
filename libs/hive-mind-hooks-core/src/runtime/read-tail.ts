import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { decodeText, unlessMissing } from '@waggle/hive-mind-shim-core/internal';

const TAIL_BYTES = 1024 * 1024;

/** The last megabyte of a file, from a whole line on. Transcripts reach gigabytes. */
export function readTail(path: string): string {
  const stats = unlessMissing(() => statSync(path));
  // Opening a named pipe would block past any deadline.
  if (!stats?.isFile()) return '';
  const start = Math.max(0, stats.size - TAIL_BYTES);
  const bytes = Buffer.allocUnsafe(stats.size - start);
  const descriptor = openSync(path, 'r');
  try {
    const length = readSync(descriptor, bytes, 0, bytes.length, start);
    return decodeText(bytes.subarray(start === 0 ? 0 : bytes.indexOf('\n') + 1, length));
  } finally {
    closeSync(descriptor);
  }
}
