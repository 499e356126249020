import { redactNamedValues } from './redact-named.js';
import { redactTokens } from './redact-tokens.js';
import { isPlaceholder, REDACTED } from './redact-values.js';

// Removing one secret can uncover another that was glued to it. The bound keeps the work linear.
const MAX_PASSES = 8;

/**
 * Replaces `<private>` blocks with `[private]` and secrets with `[redacted]`.
 * This runs in every hook, so no pattern is compiled before a literal test says that it could match.
 */
export function redact(text: string): string {
  let current = removePrivateBlocks(text);
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const next = redactNamedValues(
      redactAuthorization(redactTokens(redactUrls(redactCommandLines(redactPemKeys(current))))),
    );
    if (next === current) break;
    current = next;
  }
  return current;
}

export function removePrivateBlocks(text: string): string {
  if (!text.includes('<p') && !text.includes('<P')) return text;
  let result = '';
  let keptFrom = 0;
  let depth = 0;
  for (const tag of text.matchAll(/<(\/?)private\s*>/gi)) {
    if (!tag[1]) {
      if (depth++ === 0) result += `${text.slice(keptFrom, tag.index)}[private]`;
    } else if (depth > 0 && --depth === 0) {
      keptFrom = tag.index + tag[0].length;
    }
  }
  return depth > 0 ? result : result + text.slice(keptFrom);
}

function redactPemKeys(text: string): string {
  if (!text.includes('PRIVATE KEY')) return text;
  const header = /-----BEGIN[A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
  let result = '';
  let keptFrom = 0;
  for (let match = header.exec(text); match; match = header.exec(text)) {
    const end = closedKeyEnd(text, header.lastIndex) ?? openKeyEnd(text, header.lastIndex);
    // A header with no key after it is only being talked about.
    if (end === header.lastIndex) continue;
    result += text.slice(keptFrom, match.index) + REDACTED;
    keptFrom = header.lastIndex = end;
  }
  return result + text.slice(keptFrom);
}

function closedKeyEnd(text: string, bodyStart: number): number | undefined {
  const dashes = text.indexOf('-----', bodyStart);
  if (dashes < 0) return undefined;
  const footer = /^-----END[A-Z0-9 ]{0,40}-{0,5}/.exec(text.slice(dashes, dashes + 60));
  const holdsKey = footer && /^(?:\r?\n|\\[rn])|[A-Za-z0-9+/]{16}/.test(text.slice(bodyStart, dashes));
  return holdsKey ? dashes + footer[0].length : undefined;
}

/** A key that was cut off runs as far as its base64 lines do, so the words after it survive. */
function openKeyEnd(text: string, bodyStart: number): number {
  const line =
    /(?:[\s>"'+,]|\\[rn]){0,80}(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\r\n\\]*|[\w+/=]{16}[\w+/=]*|(?<=\n|\\n)[\w+/=]{1,15}(?=$|[\r\n\\"]))/y;
  let end = (line.lastIndex = bodyStart);
  while (line.test(text)) end = line.lastIndex;
  return end;
}

/** Short flags mean a password only to particular programs. */
function redactCommandLines(text: string): string {
  const hide = (whole: string, lead: string, value: string): string =>
    isPlaceholder(value) ? whole : lead + REDACTED;
  let result = text;
  if (
    text.includes(' -p') &&
    (text.includes('mysql') || text.includes('mariadb') || text.includes('sshpass'))
  ) {
    result = result.replace(
      /(\b(?:(?:mysql|mariadb)[^\n|;]{0,200}? -p|sshpass -p ?)['"]?)([^\s'"`]+)/g,
      hide,
    );
  }
  if (!text.includes('curl') || (!text.includes(' -u') && !text.includes(' --user'))) return result;
  return result.replace(/(\bcurl [^\n|;]{0,300}?(?:-u ?|--user[ =])['"]?[^\s:'"]{1,100}:)([^\s'"`]+)/g, hide);
}

function redactUrls(text: string): string {
  if (!text.includes('://') || !text.includes('@')) return text;
  // People leave `/` and `@` unescaped in passwords. A port and an image digest are no passwords.
  const credentials =
    /:\/\/([^\s:/"'<>[]*):(?!\d{1,5}[/?#,;)'])([^\s/"<>`]*|[^\s/@"<>`]*(?:\/[^\s/@:"<>`]*){1,4})@(?!sha256:)/g;
  return text.replace(credentials, (whole, user: string, password: string) => {
    if (password === 'x-oauth-basic' && !isPlaceholder(user)) return `://${REDACTED}:${password}@`;
    return isPlaceholder(password) ? whole : `://${user}:${REDACTED}@`;
  });
}

function redactAuthorization(text: string): string {
  const lower = text.toLowerCase();
  if (!lower.includes('bearer') && !lower.includes('authorization')) return text;
  const header =
    /(authorization[\\"'\]]{0,3} ?[:=,] ?[\\"'`]{0,2}(?:bearer|basic|token|bot|apikey) +|bearer +)([\w.~+/-]*[\w~+/]=*)/gi;
  return text.replace(header, (whole, lead: string, value: string) => {
    const isWord = /^[A-Z]?[a-z-]{1,15}$/.test(value);
    const isBareBearer = /^b/i.test(lead);
    const isSecret = isBareBearer ? value.length >= 12 && /\d/.test(value) : !isWord;
    return isSecret && !isPlaceholder(value) ? lead + REDACTED : whole;
  });
}
