import {
  type Document,
  isCollection,
  isMap,
  isScalar,
  type Node,
  type Pair,
  parseDocument,
  visit,
} from 'yaml';
import { isRecord, parseWithinLimits } from '@waggle/hive-mind-hooks-core';

export type Path = readonly (string | number)[];

const BYTES_PER_VALUE = 3000;

/** Hermes reads YAML 1.1, in which `off` is a boolean, and refuses duplicate keys. */
export function readYaml(text: string): Document.Parsed {
  const document = parseDocument(text, { version: '1.1', logLevel: 'error' });
  const [error] = document.errors;
  // The rest of the message quotes the file, which holds keys.
  if (error) throw new Error(error.message.split(/:?\n/)[0]);
  return document;
}

export function parseYaml(text: string): Record<string, unknown> {
  const value: unknown = parseWithinLimits(text, BYTES_PER_VALUE, () => readYaml(text).toJS()) ?? {};
  if (!isRecord(value)) throw new Error('the top level must be a mapping');
  return value;
}

export const startOf = (node: unknown): number => (node as Node).range?.[0] ?? 0;
export const endOf = (node: unknown): number => (node as Node).range?.[1] ?? 0;

export const nodeAt = (document: Document, path: Path): unknown =>
  path.length > 0 ? document.getIn(path, true) : document.contents;

export const pairIn = (node: unknown, key: unknown): Pair | undefined =>
  isMap(node) ? node.items.find((pair) => isScalar(pair.key) && pair.key.value === key) : undefined;

export const splice = (text: string, start: number, end: number, insert = ''): string =>
  text.slice(0, start) + insert + text.slice(end);

/** Writes out each alias that is on the path or refers to a node on it, so that an edit there changes nothing else. */
export function unshare(text: string, path: Path): string {
  const document = readYaml(text);
  const onPath = path.map((_, depth) => nodeAt(document, path.slice(0, depth + 1)));
  let edited = text;
  visit(document, {
    Alias(_, alias) {
      const target = alias.resolve(document);
      if (!target || !(onPath.includes(alias) || onPath.includes(target))) return undefined;
      const value: unknown = isCollection(target) ? target.toJS(document) : target.value;
      edited = splice(text, startOf(alias), endOf(alias), JSON.stringify(value));
      return visit.BREAK;
    },
  });
  return edited === text ? text : unshare(edited, path);
}

/** Whether the text ends, with no line break, inside a block scalar, whose value a line break would change. */
export function endsInsideBlockScalar(text: string): boolean {
  let inside = false;
  visit(readYaml(text), {
    Scalar(_, scalar) {
      inside ||= scalar.type?.startsWith('BLOCK') === true && endOf(scalar) === text.length;
    },
  });
  return inside && !text.endsWith('\n');
}
