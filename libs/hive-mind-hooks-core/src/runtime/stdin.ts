import { fstatSync, readSync } from 'node:fs';
import { decodeText, errorCode, safeJsonParse, sleepSync } from '@waggle/hive-mind-shim-core/internal';

const MAX_INPUT_BYTES = 32 * 1024 * 1024;
const CHUNK_BYTES = 64 * 1024;
/** A payload that is larger than the pipe comes in bursts. Waiting for them is quicker than loading `process.stdin`. */
const PATIENCE = { waits: 200, ms: 0.1 };

interface PipeBinding {
  Pipe: new (type: number) => { open(descriptor: number): number };
}

/**
 * Makes reads of stdin return at once, without `process.stdin`, whose streams take a tenth of Node's start to
 * load. A read that could block would outlast any deadline. Node has no public call for this, so it may fail.
 */
function canReadWithoutBlocking(): boolean {
  try {
    const stats = fstatSync(0);
    if (stats.isFile()) return true;
    if (process.platform === 'win32' || !(stats.isFIFO() || stats.isSocket())) return false;
    const { Pipe } = (process as unknown as { binding(name: string): PipeBinding }).binding('pipe_wrap');
    return new Pipe(0).open(0) === 0;
  } catch {
    return false;
  }
}

/** Hands over what has arrived already, or is just arriving. True if that was all. */
function readWaiting(take: (chunk: Buffer) => boolean): boolean {
  let buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (let [hasBegun, waits] = [false, 0]; ;) {
    try {
      const length = readSync(0, buffer);
      if (length === 0 || take(buffer.subarray(0, length))) return true;
      buffer = Buffer.allocUnsafe(CHUNK_BYTES);
      hasBegun = true;
    } catch (error) {
      if (errorCode(error) !== 'EAGAIN') throw error;
      if (!hasBegun || waits++ >= PATIENCE.waits) return false;
      sleepSync(PATIENCE.ms);
    }
  }
}

/** Resolves as soon as a whole JSON value has arrived: some hosts never close the pipe. */
export async function readPayload(): Promise<unknown> {
  const chunks: Buffer[] = [];
  let [size, tries] = [0, 0];
  let payload: unknown;
  const parse = (): unknown => safeJsonParse(decodeText(Buffer.concat(chunks)));

  function take(chunk: Buffer): boolean {
    size += chunk.length;
    if (size > MAX_INPUT_BYTES) throw new Error('its input was over 32 MB and was dropped');
    chunks.push(chunk);
    // Only so many tries, or a huge input whose every piece ends in a brace would be parsed over and over.
    const mayBeWhole =
      /\}[\s\0]*$/.test(chunk.subarray(-16).toString('latin1')) && (size < 1e6 || tries++ < 3);
    payload = mayBeWhole ? parse() : undefined;
    return payload !== undefined;
  }

  if (!(canReadWithoutBlocking() && readWaiting(take))) {
    for await (const chunk of process.stdin) if (take(chunk)) break;
  }
  return payload ?? parse();
}
