// Which names announce a secret. This runs on every mention of a key or a token, so it uses no patterns.
import { containedIn } from '../literals.js';
import { isAlnum, isDigit, isLower, isUpper, oneOf, type Span } from './spans.js';

/**
 * A `strong` name holds a secret whatever its value looks like. A `weak` one has other uses, so its value must be
 * unlike a word. A `faint` one seldom holds a secret, so its value must look random.
 */
export type Strength = 'strong' | 'weak' | 'faint';

export interface Name extends Span {
  written: string;
  /** In lower case. */
  words: string[];
  strength: Strength;
}

const HINTS =
  'pass|pw|secret|token|key|cred|auth|bearer|sig|salt|pin|sess|psk|mnemonic|_pat|contrase|kennwort|senha';
const MAX_NAME_CHARS = 80;

/** "Password" where it is no run of Latin letters. Words about one cannot be told in these languages, so they are weak. */
const FOREIGN = '密码|密碼|密钥|口令|パスワード|비밀번호|пароль|mot de passe';

const PASSWORD_ENDINGS = 'password passwd passphrase passcode passwort kennwort secret mnemonic'.split(' ');
const isShortPassword = oneOf('pass pwd pw pword pswd psk senha contrasena contraseña');
const isGluedPassword = oneOf('dbpass sshpass storepass keypass requirepass dbpwd bindpw rootpw');
const isKindOfKey = oneOf(
  'api access secret private priv account signing encryption master license licence app client auth admin' +
    ' subscription service shared preshared hmac jwt',
);
const isKindOfToken = oneOf('api auth access refresh bearer bot private personal secret oauth security');
const isService = oneOf(
  'aws azure google gemini openai anthropic stripe sendgrid mailgun twilio github slack deploy webhook cipher aes',
);
const isOpenKey = oneOf('public pub publishable cache primary foreign sort partition idempotency');
const isWeakWord = oneOf(
  'auth authorization bearer credential credentials creds sessionid jsessionid phpsessid',
);
const isFaintWord = oneOf('sig signature salt pin');
/** These begin the name of a caption, an action or an error: `showPassword`, `INVALID_TOKEN`. */
const isTopic = oneOf(
  'show hide toggle forgot change update reset enter existing invalid wrong bad missing err error',
);
const isNotPassword = oneOf('first second last next render one single two multi per by should must will');

/** After the telling word, these say which secret is meant. */
const isEnvironment = oneOf(
  'prod production dev development stage staging test qa uat live local sandbox v value',
);
const GLUED_ENVIRONMENTS = ['prod', 'dev', 'staging', 'test'];
const isVariant = oneOf(
  'old new backup primary secondary admin root str string text plain plaintext raw base b key confirm confirmation',
);

/** After the telling word, these make it the name of something else: `PASSWORD_FILE`, `tokenCount`. */
export const isAttribute = oneOf(
  'file filename path dir url uri endpoint route page link name names id ids arn ref type kind length len size' +
    ' min max count limit policy rule rules regex regexp pattern format form field input label placeholder hint prompt' +
    ' message msg title description error err required enabled disabled expiry expires expiration ttl timeout' +
    ' lifetime age header prefix suffix algorithm alg method mode provider manager store class env var param' +
    ' command cmd stdin reset template strength version index offset usage flag flags callback handler encoder' +
    ' hasher validator validators changed at days seconds ms bytes bits authentication encryption char chars info const storage',
);

/** The words of `dbPassword_V2`: `db`, `password`, `v`. */
export function wordsOf(name: string): string[] {
  const words: string[] = [];
  let start = 0;
  for (let at = 0; at <= name.length; at++) {
    const char = name.charAt(at);
    const isLetter = isLower(char) || isUpper(char) || char === 'ñ';
    const isHump = isUpper(char) && (isLower(name.charAt(at - 1)) || isLower(name.charAt(at + 1)));
    if (isLetter && !isHump) continue;
    if (at > start) words.push(name.slice(start, at).toLowerCase());
    start = isLetter ? at : at + 1;
  }
  return words;
}

function strengthOfWord(word: string, previous: string, isConstant: boolean): Strength | undefined {
  if (PASSWORD_ENDINGS.some((ending) => word.endsWith(ending))) return 'strong';
  if (isShortPassword(word)) {
    if (isNotPassword(previous)) return undefined;
    return previous ? 'strong' : 'weak';
  }
  if (isGluedPassword(word)) return 'strong';
  if (word.endsWith('pass') || word.endsWith('pwd'))
    return oneOf('by com sur tres encom over under low high band sub old')(word.slice(0, -4))
      ? undefined
      : 'weak';
  // A personal access token, if it is not a pattern.
  if (isConstant && previous && (word === 'pat' || word === 'salt')) return 'weak';
  if (word.endsWith('token'))
    return isConstant || isKindOfToken(word.slice(0, -5) || previous) ? 'strong' : 'weak';
  if (word.endsWith('key')) {
    const kind = word.slice(0, -3) || previous;
    if (isKindOfKey(kind)) return 'strong';
    if (word !== 'key' || isOpenKey(kind)) return undefined;
    return isService(kind) || (isConstant && kind !== 'storage') ? 'weak' : 'faint';
  }
  if (isWeakWord(word) || word === 'masterauth' || word === 'passwords' || word === 'secrets') return 'weak';
  if (word === 'keys' || word === 'tokens') return previous === 'api' ? 'weak' : undefined;
  if (isFaintWord(word)) return 'faint';
  // Run together: `DBPASSWORDPROD`.
  const suffix = word.length > 8 ? GLUED_ENVIRONMENTS.find((ending) => word.endsWith(ending)) : undefined;
  return suffix ? strengthOfWord(word.slice(0, -suffix.length), previous, isConstant) : undefined;
}

/** The telling word may stand anywhere in the name. What follows it decides whether it still counts. */
export function strengthOf(
  words: readonly string[],
  isConstant = false,
  wordBefore = '',
): Strength | undefined {
  let best: Strength | undefined;
  for (const [index, word] of words.entries()) {
    const previous = words[index - 1] ?? (word === 'key' || word === 'token' ? wordBefore : '');
    const own = strengthOfWord(word, previous, isConstant);
    if (own) best = best === 'strong' ? best : own;
    else if (isAttribute(word)) best = word === 'id' && previous === 'secret' ? 'faint' : undefined;
    else if (best && !isEnvironment(word) && !isVariant(word))
      best = best === 'strong' ? afterOtherWord(isConstant) : 'faint';
  }
  return best === 'strong' && words.length > 1 && words.slice(0, -1).every(isTopic) ? 'weak' : best;
}

// `DB_PASSWORD_ANALYTICS` is a setting, whereas `passwordMeter` is likelier a part of a program.
const afterOtherWord = (isConstant: boolean): Strength => (isConstant ? 'strong' : 'weak');

const isNameChar = (char: string): boolean => isAlnum(char) || char === '_' || char === '-' || char === 'ñ';

/** The second word of `Secret key` or `API token` is told by the first. */
function wordBefore(lower: string, start: number): string {
  if (lower[start - 1] !== ' ') return '';
  let from = start - 1;
  while (start - from < 16 && isLower(lower.charAt(from - 1))) from--;
  return lower.slice(from, start - 1);
}

/** In prose, `password prod` is one name. */
function pastEnvironment(text: string, end: number): number {
  let to = end + 1;
  while (text[end] === ' ' && to - end < 16 && isAlnum(text.charAt(to))) to++;
  const isWhole = ' :='.includes(text.charAt(to));
  return isWhole && isEnvironment(wordsOf(text.slice(end + 1, to)).join()) ? to : end;
}

/** In a properties file, `password.prod=` is one name. Before a colon it could be a file's, as `password.ts:` is. */
function pastDots(text: string, end: number): number {
  let to = end;
  while (to - end < MAX_NAME_CHARS && (text[to] === '.' || isNameChar(text.charAt(to)))) to++;
  const isKey = text[to] === ':' && to > end && isEnvironment(wordsOf(text.slice(end, to)).join());
  return isKey || text[to] === '=' || text.startsWith(' = ', to) ? to : end;
}

function nameAt(text: string, lower: string, { start, end }: Span): Name | undefined {
  const written = text.slice(start, end);
  const words = wordsOf(written);
  const isConstant = written === written.toUpperCase() && !isDigit(written.charAt(0));
  const strength = strengthOf(words, isConstant, wordBefore(lower, start));
  if (!strength) return undefined;
  const whole = strength === 'strong' ? pastDots(text, end) : end;
  if (whole > end) return nameAt(text, lower, { start, end: whole });
  return { start, end: pastEnvironment(text, end), written, words, strength };
}

/** The telling names of a text, in order. `lower` is the same text in lower case. */
export function findNames(text: string, lower: string): Name[] {
  const names = new Map<number, Name>();
  for (const hint of containedIn(lower, HINTS)) {
    for (let at = lower.indexOf(hint), end; at >= 0; at = lower.indexOf(hint, end)) {
      let start = at;
      while (at - start < MAX_NAME_CHARS && isNameChar(text.charAt(start - 1))) start--;
      // The `n` of an escaped line end belongs to no name.
      if (text[start - 1] === '\\' && start < at && 'nrt'.includes(text.charAt(start))) start++;
      for (end = at; isNameChar(text.charAt(end));) end++;
      if (end - at > MAX_NAME_CHARS || names.has(start)) continue;
      const name = nameAt(text, lower, { start, end });
      if (name) names.set(start, name);
    }
  }
  for (const written of containedIn(lower, FOREIGN)) {
    for (let start = lower.indexOf(written); start >= 0; start = lower.indexOf(written, start + 1))
      names.set(start, {
        start,
        end: start + written.length,
        written,
        words: ['password'],
        strength: 'weak',
      });
  }
  return [...names.values()].sort((a, b) => a.start - b.start);
}
