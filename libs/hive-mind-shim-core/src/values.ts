export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The value at a dotted path such as `extra.user_message` or `roots.0`. */
export function pickValue(value: unknown, path: string): unknown {
  let found = value;
  for (const key of path.split('.')) {
    if (typeof found !== 'object' || found === null || !Object.hasOwn(found, key)) return undefined;
    found = (found as Record<string, unknown>)[key];
  }
  return found;
}

/** The first non-empty string found at any of the dotted paths. */
export function pickStringFromObject(value: unknown, ...paths: string[]): string | undefined {
  return paths
    .map((path) => pickValue(value, path))
    .find((found): found is string => typeof found === 'string' && found !== '');
}

/** Undefined for broken JSON. The parser's own message quotes the input, so it must not reach a log. */
export function safeJsonParse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export const errorMessage = (error: unknown): string =>
  pickStringFromObject(error, 'message') ?? String(error);

export const errorCode = (error: unknown): string | undefined => pickStringFromObject(error, 'code');
