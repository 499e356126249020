export const DAY_MS = 86_400_000;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The value at a dotted path such as `extra.user_message` or `roots.0`. */
export function pickValue(value: unknown, path: string): unknown {
  return path.includes('.') ? path.split('.').reduce(ownValue, value) : ownValue(value, path);
}

function ownValue(holder: unknown, key: string): unknown {
  return typeof holder === 'object' && holder !== null && Object.hasOwn(holder, key)
    ? (holder as Record<string, unknown>)[key]
    : undefined;
}

/** The first non-empty string found at any of the dotted paths. */
export function pickStringFromObject(value: unknown, ...paths: string[]): string | undefined {
  for (const path of paths) {
    const found = pickValue(value, path);
    if (typeof found === 'string' && found !== '') return found;
  }
  return undefined;
}

/** The number at a path, which may be written as a string. NaN for anything else. */
export function pickNumber(value: unknown, path: string): number {
  const found = pickValue(value, path);
  return typeof found === 'number' || typeof found === 'string' ? Number(found) : NaN;
}

/** Undefined for broken JSON. The parser's own message quotes the input, so it must not reach a log. */
export function safeJsonParse(text: string): unknown {
  // A missing file reads as this, and an exception would cost a hook more than the read.
  if (text === '') return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export const errorMessage = (error: unknown): string =>
  pickStringFromObject(error, 'message') ?? String(error);

export const errorCode = (error: unknown): string | undefined => pickStringFromObject(error, 'code');

export const sleepSync = (ms: number): void =>
  void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
