import { decodeText, safeJsonParse } from '@waggle/hive-mind-shim-core';

const MAX_INPUT_BYTES = 32 * 1024 * 1024;

const mayBeWhole = (chunk: Buffer): boolean => /\}[\s\0]*$/.test(chunk.subarray(-16).toString('latin1'));

/** Resolves as soon as a whole JSON value has arrived: some hosts never close the pipe. */
export function readPayload(): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  const parse = (): unknown => safeJsonParse(decodeText(Buffer.concat(chunks)));
  return new Promise((resolve, reject) => {
    process.stdin
      .on('data', (chunk: Buffer) => {
        size += chunk.length;
        if (size > MAX_INPUT_BYTES) return reject(new Error('its input was over 32 MB and was dropped'));
        chunks.push(chunk);
        const payload = mayBeWhole(chunk) ? parse() : undefined;
        if (payload !== undefined) resolve(payload);
      })
      .on('end', () => resolve(parse()))
      .on('error', reject);
  });
}
