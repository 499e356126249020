import { hasDigit, isExpression, isLabel, isPlaceholder, looksSecret, REDACTED } from './redact-values.js';

/** How a value is tied to its name: `A=b`, `a: b` or `a = b`, `--a b`, `a is b`. */
type Form = 'tight' | 'spaced' | 'flag' | 'prose';

interface Candidate {
  /** The name as written, with any leading dashes. */
  name: string;
  /** The character before the name. */
  lead: string;
  form: Form;
  /** The quote around the value, if any. */
  quote: string;
  start: number;
}

const HINTS = ['pass', 'pwd', 'secret', 'token', 'key', 'credential', 'auth', 'sig='];
const VERBS = ['is', 'was', 'to', 'for'];

// Only this much of a value is judged, so that a chain of rejected values costs linear time.
const JUDGED_CHARS = 128;

/** Redacts the values that their name gives away: assignments, JSON and YAML members, flags, queries, prose. */
export function redactNamedValues(text: string): string {
  if (!mayNameValue(text.toLowerCase())) return text;
  const named =
    /(pass(?:word|wd|phrase)?|pwd|secret|token|key(?:_base)?|credentials?|auth|sig)(?:[\\"'`*\]]{0,3}[ \t]*(:=|=>|[:=])(?![:=])(?:\*\* )?[ \t]*|(?: for [\w.@-]+(?: \w+)?)? (is|was|to):? (?:now )?| +)/gi;
  let result = '';
  let keptFrom = 0;
  for (let match = named.exec(text); match; match = named.exec(text)) {
    const candidate = readCandidate(text, match);
    if (!candidate || !isSecret(text, candidate)) continue;
    result += text.slice(keptFrom, candidate.start) + REDACTED;
    keptFrom = named.lastIndex = valueEnd(text, candidate, text.length);
  }
  return result + text.slice(keptFrom);
}

/** Most mentions of a key or a token give it no value, and need not pay for compiling the pattern. */
function mayNameValue(lower: string): boolean {
  for (const hint of HINTS) {
    for (let at = lower.indexOf(hint); at >= 0; at = lower.indexOf(hint, at + 1)) {
      const after = lower.slice(at, at + 64);
      const space = after.indexOf(' ');
      const next = after.slice(space + 1).trimStart();
      const tie = space < 0 ? after : after.slice(0, space) + next.slice(0, 1);
      if (next === '' || tie.includes(':') || tie.includes('=')) return true;
      if (VERBS.includes(next.slice(0, 4).split(' ', 1)[0]?.replace(':', '') ?? '')) return true;
      const before = lower.slice(Math.max(0, at - 64), at);
      if (before.includes('-', before.lastIndexOf(' ') + 1)) return true;
    }
  }
  return false;
}

function readCandidate(text: string, match: RegExpExecArray): Candidate | undefined {
  const [whole, keyword = '', operator, verb] = match;
  let nameStart = match.index;
  while (match.index - nameStart < 64 && isNameChar(text.charAt(nameStart - 1))) nameStart--;
  const name = text.slice(nameStart, match.index + keyword.length);
  const at = match.index + whole.length;

  let form: Form;
  if (operator) form = whole.endsWith(`${keyword}=`) ? 'tight' : 'spaced';
  else if (verb) form = 'prose';
  else if (name.startsWith('-') && text[at] !== '-') form = 'flag';
  else return undefined;

  const quote = ['"', "'", '`', '\\"'].find((mark) => text.startsWith(mark, at)) ?? '';
  const lead = text.charAt(nameStart - 1);
  // In `"token=" + token` the quote closes a string.
  if (quote === lead && quote !== '' && !whole.includes(quote)) return undefined;
  const isApiKey = text.slice(Math.max(0, nameStart - 4), nameStart).toLowerCase() === 'api ';
  return { name: isApiKey ? `api_${name}` : name, lead, form, quote, start: at + quote.length };
}

function isNameChar(char: string): boolean {
  return (
    (char >= 'a' && char <= 'z') ||
    (char >= 'A' && char <= 'Z') ||
    char === '_' ||
    char === '-' ||
    hasDigit(char)
  );
}

function valueEnd(text: string, { start, quote, lead, form }: Candidate, limit: number): number {
  let end = start;
  if (quote) {
    while (end < limit && !text.startsWith(quote, end) && text[end] !== '\n' && text[end] !== '\r') {
      end += text[end] === '\\' ? 2 : 1;
    }
    return Math.min(end, limit);
  }
  const stops = lead === '?' || lead === '&' ? '"\'`&#' : lead === ';' ? '"\'`;' : '"\'`';
  while (end < limit && text.charAt(end) > ' ' && !stops.includes(text.charAt(end))) {
    // An escaped line end, or the punctuation of a script that puts no space after it.
    if (text.startsWith('\\n', end) || '。，、'.includes(text.charAt(end))) break;
    end++;
  }
  const trailing = form === 'prose' ? ',;)}\\.?' : ',;)}\\.';
  while (end > start && trailing.includes(text.charAt(end - 1))) end--;
  return end;
}

/** A `strong` name holds a secret whatever the value's shape; a `weak` one has other uses. */
function strengthOf({ name, lead }: Candidate): 'strong' | 'weak' | undefined {
  const lower = name.toLowerCase().replaceAll('-', '_');
  const endsWith = (words: string): boolean => words.split(' ').some((word) => lower.endsWith(word));
  const inQuery = lead === '?' || lead === '&';
  if (endsWith('password passwd passphrase secret _pass _pwd key_base')) return 'strong';
  if (endsWith('token')) {
    return inQuery || name.endsWith('TOKEN') || /(?:^_+|auth_?|access_?|api_?|refresh_?)token$/.test(lower)
      ? 'strong'
      : 'weak';
  }
  if (endsWith('key')) {
    if (/(?:api|access|secret|private|account|signing|encryption|master|license)_?key$/.test(lower))
      return 'strong';
    return inQuery || (name.endsWith('_KEY') && !/PUBLI|CACHE|PRIMARY|SORT/.test(name)) ? 'weak' : undefined;
  }
  if (lower === 'sig') return inQuery ? 'weak' : undefined;
  return ['pass', 'pwd', 'auth'].includes(lower) || endsWith('_auth credential credentials')
    ? 'weak'
    : undefined;
}

function isSecret(text: string, candidate: Candidate): boolean {
  const { name, form, quote, start } = candidate;
  const strength = strengthOf(candidate);
  if (!strength) return false;
  const end = valueEnd(text, candidate, Math.min(text.length, start + JUDGED_CHARS));
  const value = text.slice(start, end);
  if (form === 'prose' && !quote && value.length < 6) return false;
  if (isPlaceholder(value) || isLabel(value) || (!quote && isExpression(value))) return false;
  if (looksSecret(value)) return true;
  if (strength === 'weak') return false;
  if (form === 'prose') return quote === '"' || quote === "'" || /^\d{6,}$/.test(value);
  if (quote) return !value.startsWith(' ');
  if (form === 'flag') return !/^(?:flag|option|argument|and|or|on|in|for|with|when|if|instead)$/.test(value);

  // A plain word is a variable in code, but the secret itself in a shell, a query or YAML.
  if (form === 'tight' && name === name.toUpperCase()) return true;
  const after = text.slice(end, end + 2);
  if (/^[,)]/.test(after) || /pass|secret|token|key/i.test(value)) return false;
  return (
    form === 'tight' ||
    (/^(?:$|[\r\n]| #)/.test(after) && /^[a-z\d]+$/.test(value) && text[start - 2] === ':')
  );
}
