import { isRecord, truncate, visible } from '@waggle/hive-mind-shim-core/internal';

const SHORTEST_TEXT = 200;

function shorten(value: unknown, cap: number): unknown {
  if (typeof value === 'string') return truncate(value, cap);
  if (Array.isArray(value)) return value.map((item) => shorten(item, cap));
  if (!isRecord(value)) return value;
  const isCut = Object.values(value).some((field) => typeof field === 'string' && field.length > cap);
  const fields = Object.entries(value).map(([name, field]) => [name, shorten(field, cap)]);
  return Object.fromEntries(isCut ? [...fields, ['truncated', true]] : fields);
}

/** A result's text within `maxChars`, and still JSON: long texts are cut first, and then the last rows go. */
export function fitResult(result: unknown, maxChars: number): string {
  const value: unknown = JSON.parse(JSON.stringify(result), (_name, field) =>
    typeof field === 'string' ? visible(field) : field,
  );
  if (typeof value === 'string') return truncate(value, maxChars);
  let fitted = value;
  const fits = (): boolean => JSON.stringify(fitted).length <= maxChars;
  for (let cap = maxChars; !fits() && cap > SHORTEST_TEXT; cap *= 0.8) fitted = shorten(value, cap);
  while (!fits() && Array.isArray(fitted)) fitted = fitted.slice(0, -1);
  // Of a conversation it is the oldest turns that go.
  while (!fits() && isRecord(fitted) && Array.isArray(fitted.conversation) && fitted.conversation.length > 0)
    fitted = { ...fitted, earlier: Number(fitted.earlier) + 1, conversation: fitted.conversation.slice(1) };
  return JSON.stringify(fitted);
}
