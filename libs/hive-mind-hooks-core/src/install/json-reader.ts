import { evaluate, parse } from '@humanwhocodes/momoa';
import { MAX_DEPTH, spareHeapBytes, TOO_BIG, TOO_DEEP } from './config-limits.js';

/** `jsonc` is JSON with comments and trailing commas. */
export type JsonDialect = 'json' | 'jsonc' | 'json5';

/** Where a member or an item stands in the text. `comma` is -1 when none follows it. */
export interface Entry {
  key: string;
  start: number;
  valueStart: number;
  end: number;
  comma: number;
}

const BARE_WORD = /[^\s,:[\]{}"'/]*/y;
const STRICT_LITERAL = /^(?:true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)$/;
const ESCAPE_OR_CONTROL = /[^ -[\]-\uffff]/;

/** The end of the comment that starts at `at`, or `at` when no complete one does. */
function commentEnd(text: string, at: number, dialect: JsonDialect): number {
  if (text.startsWith('/*', at)) return text.includes('*/', at + 2) ? text.indexOf('*/', at + 2) + 2 : at;
  if (!text.startsWith('//', at)) return at;
  const lineEnds = dialect === 'json5' ? '\r\n\u2028\u2029' : '\r\n';
  let end = at;
  while (end < text.length && !lineEnds.includes(text.charAt(end))) end++;
  return end;
}

/**
 * Reads values and their positions without a syntax tree, which takes many times a config's size.
 * Strings stay slices of the text. Momoa decodes the literals that only JSON5 has.
 */
export class JsonReader {
  /** Called with each comment that is passed. */
  onComment?: (comment: string) => void;
  private spareBytes: number;

  constructor(
    private readonly text: string,
    private readonly dialect: JsonDialect,
    public at = 0,
  ) {
    this.spareBytes = spareHeapBytes();
  }

  /** Counts memory that an edit will hold twice, before and after, and refuses what would not fit. */
  reserve(bytes: number): void {
    this.spareBytes -= 2 * bytes;
    if (this.spareBytes < 0) throw new Error(TOO_BIG);
  }

  /** Moves past whitespace and comments, and returns the next character, or '' at the end. */
  peek(): string {
    for (;;) {
      const char = this.text.charAt(this.at);
      if (char === ' ' || char === '\n' || char === '\t' || char === '\r') this.at++;
      else if (this.dialect === 'json5' && /\s/.test(char)) this.at++;
      else if (char === '/' && this.dialect !== 'json') {
        const end = commentEnd(this.text, this.at, this.dialect);
        if (end === this.at) this.fail('malformed or unclosed comment');
        this.onComment?.(this.text.slice(this.at, end));
        this.at = end;
      } else return char;
    }
  }

  value(depth = 1): unknown {
    const char = this.peek();
    this.reserve(char === '{' || char === '[' ? 80 : 40);
    if (char === '[') {
      const items: unknown[] = [];
      this.entries((_entry, item) => items.push(item), depth);
      return items.slice(); // drops the room that `push` keeps for growth
    }
    if (char !== '{') return this.scalar();
    const members: Record<string, unknown> = {};
    let count = 0;
    this.entries(({ key, start }, value) => {
      if (Object.hasOwn(members, key)) this.fail(`duplicate key ${JSON.stringify(key.slice(0, 80))}`, start);
      // A wide object is a hash table, which costs more for each member.
      this.reserve(key.length + (++count > 16 ? 80 : 0));
      if (key !== '__proto__') members[key] = value;
      else
        Object.defineProperty(members, key, { value, enumerable: true, writable: true, configurable: true });
    }, depth);
    return members;
  }

  /** Visits each entry of the object or array that comes next. */
  entries(visit: (entry: Entry, value: unknown) => void, depth = 1): void {
    const close = this.peek() === '{' ? '}' : ']';
    if (depth > MAX_DEPTH) this.fail(TOO_DEEP);
    this.at++;
    while (this.peek() !== close) {
      const start = this.at;
      const key = close === '}' ? this.key() : '';
      const valueStart = this.at;
      const value = this.value(depth + 1);
      const end = this.at;
      const comma = this.peek() === ',' ? this.at++ : -1;
      if (comma < 0 && this.peek() !== close) this.expected(`',' or '${close}'`);
      if (comma >= 0 && this.dialect === 'json' && this.peek() === close) this.fail('trailing comma', comma);
      visit({ key, start, valueStart, end, comma }, value);
    }
    this.at++;
  }

  /** Passes over the rest of a text that is known to be valid, for its comments. */
  skipAll(): void {
    while (this.peek() !== '') {
      if (this.isAtQuote()) this.string();
      else this.at++;
    }
  }

  expected(what: string): never {
    const char = this.text.charAt(this.at);
    if (char === '/' && this.dialect === 'json') this.fail('comments are not allowed in this file');
    this.fail(`expected ${what} but found ${char ? JSON.stringify(char) : 'the end of the file'}`);
  }

  fail(cause: string, at = this.at): never {
    let line = 1;
    let lineStart = 0;
    for (let end = this.text.indexOf('\n'); end >= 0 && end < at; end = this.text.indexOf('\n', lineStart)) {
      line++;
      lineStart = end + 1;
    }
    throw new Error(`line ${line}, column ${at - lineStart + 1}: ${cause}`);
  }

  private key(): string {
    const key = this.isAtQuote() ? this.string() : this.bareKey();
    if (this.peek() !== ':') this.expected("':'");
    this.at++;
    this.peek();
    return key;
  }

  private bareKey(): string {
    if (this.dialect !== 'json5') this.expected('a key in double quotes');
    const start = this.at;
    const word = this.word('a key');
    if (/^[A-Za-z_$][\w$]*$/.test(word)) return word;
    return Object.keys(this.decode(`{${word}:0}`, 'key', start) as object)[0] ?? word;
  }

  private scalar(): unknown {
    if (this.isAtQuote()) return this.string();
    const start = this.at;
    const word = this.word('a value');
    return STRICT_LITERAL.test(word) ? JSON.parse(word) : this.decode(word, 'value', start);
  }

  private isAtQuote(): boolean {
    return this.text[this.at] === '"' || (this.dialect === 'json5' && this.text[this.at] === "'");
  }

  private word(what: string): string {
    BARE_WORD.lastIndex = this.at;
    const word = BARE_WORD.exec(this.text)?.[0] || this.expected(what);
    this.at += word.length;
    return word;
  }

  private string(): string {
    const { text, at: start } = this;
    let end = start;
    for (let isEscaped = true; isEscaped;) {
      end = text.indexOf(text.charAt(start), end + 1);
      if (end < 0) this.fail('unclosed string');
      isEscaped = false;
      for (let back = end - 1; text[back] === '\\'; back--) isEscaped = !isEscaped;
    }
    this.at = end + 1;
    const inner = text.slice(start + 1, end);
    if (!ESCAPE_OR_CONTROL.test(inner)) return inner;
    this.reserve(textBytes(inner));
    const literal = text.slice(start, this.at);
    try {
      return JSON.parse(literal) as string;
    } catch {
      return this.decode(literal, 'string: it is unclosed or has a bad escape', start) as string;
    }
  }

  private decode(literal: string, what: string, start: number): unknown {
    if (this.dialect !== 'json5') this.fail(`invalid ${what}`, start);
    // Momoa builds a string a character at a time.
    this.reserve(literal.length * 32);
    try {
      return evaluate(parse(literal, { mode: 'json5' }));
    } catch {
      return this.fail(`invalid ${what}`, start);
    }
  }
}

/** V8 takes two bytes for every character of a string as soon as one is outside Latin-1. */
export function textBytes(text: string): number {
  return text.length * (/[\u0100-\uffff]/.test(text) ? 2 : 1);
}
