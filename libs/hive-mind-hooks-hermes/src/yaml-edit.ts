// Edits YAML as text, at the places that the parser reports, so that every other line keeps its bytes.
import { isCollection, isMap, isPair, isScalar, stringify, type YAMLMap, type YAMLSeq } from 'yaml';
import {
  endOf,
  endsInsideBlockScalar,
  nodeAt,
  pairIn,
  type Path,
  readYaml,
  splice,
  startOf,
} from './yaml-document.js';

type Collection = YAMLMap | YAMLSeq;

const lineBreakOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');
const lineStart = (text: string, at: number): number => (at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1);
const indentAt = (text: string, at: number): number => text.slice(lineStart(text, at)).search(/[^ ]|$/);

/** The start of the next line, unless `at` is the start of one. */
const lineAfter = (text: string, at: number): number =>
  at === lineStart(text, at) ? at : text.indexOf('\n', at) + 1 || text.length;

const itemStart = (item: unknown): number => startOf(isPair(item) ? item.key : item);

/** Where an item's own text ends. A block collection's range runs on over the comments after it. */
function itemEnd(item: unknown): number {
  if (isPair(item)) return item.value ? itemEnd(item.value) : endOf(item.key);
  return isCollection(item) && !item.flow ? itemEnd(item.items.at(-1)) : endOf(item);
}

function blockLines(value: unknown): string[] {
  const style = {
    version: '1.1',
    lineWidth: 0,
    defaultStringType: 'QUOTE_DOUBLE',
    defaultKeyType: 'PLAIN',
  } as const;
  return stringify(value, style).trimEnd().split('\n');
}

function insertBlock(text: string, at: number, indent: number, value: unknown): string {
  const eol = lineBreakOf(text);
  const lines = blockLines(value).map((line) => ' '.repeat(indent) + line + eol);
  return splice(text, at, at, (at === lineStart(text, at) ? '' : eol) + lines.join(''));
}

function appendToFlow(text: string, node: Collection, addition: object): string {
  const [last, body] = [
    node.items.at(-1),
    JSON.stringify(addition, null, 1).replace(/\n */g, ' ').slice(2, -2),
  ];
  const at = last ? itemEnd(last) : startOf(node) + 1;
  return splice(text, at, at, last ? `, ${body}` : body);
}

/** Adds the members of a mapping, or the items of a list, to the node at the path, which may be empty. */
export function append(text: string, path: Path, addition: object): string {
  const document = readYaml(text);
  const [node, parent] = [nodeAt(document, path), nodeAt(document, path.slice(0, -1))];
  if (isCollection(node) && !node.flow) {
    const last = node.items.at(-1);
    const end = lineAfter(text, itemEnd(last));
    const goesBeforeLast = isMap(node) && end === text.length && endsInsideBlockScalar(text);
    return insertBlock(
      text,
      goesBeforeLast ? lineStart(text, itemStart(last)) : end,
      indentAt(text, startOf(node)),
      addition,
    );
  }
  const inFlow = path.length > 0 && isCollection(parent) && parent.flow;
  if (isCollection(node) && (node.items.length > 0 || inFlow || path.length === 0))
    return appendToFlow(text, node, addition);
  if (!node) return insertBlock(text, text.length, 0, addition);
  if (inFlow) return splice(text, startOf(node), endOf(node), ` ${JSON.stringify(addition)}`);

  // A bare key, `null`, `{}` or `[]` gives way to a block.
  const start = text.slice(0, startOf(node)).replace(/ {1,80}$/, '').length;
  const emptied = startOf(node) === endOf(node) ? text : splice(text, start, endOf(node));
  const key = pairIn(parent, path.at(-1))?.key;
  return insertBlock(
    emptied,
    lineAfter(emptied, start),
    key ? indentAt(text, startOf(key)) + 2 : 0,
    addition,
  );
}

/** Puts a mapping in the place of the list item at the path. */
export function replace(text: string, path: Path, value: object): string {
  const node = nodeAt(readYaml(text), path);
  const start = startOf(node);
  const between = lineBreakOf(text) + ' '.repeat(start - lineStart(text, start));
  const isBlock = isCollection(node) && !node.flow;
  const end = text.slice(0, itemEnd(node)).trimEnd().length;
  return splice(text, start, end, isBlock ? blockLines(value).join(between) : JSON.stringify(value));
}

/** Takes out the list item or the member at the path. Comments on lines of their own stay. */
export function remove(text: string, path: Path): string {
  const parent = nodeAt(readYaml(text), path.slice(0, -1)) as Collection;
  const items: unknown[] = parent.items;
  const index = isMap(parent) ? items.indexOf(pairIn(parent, path.at(-1))) : Number(path.at(-1));
  const [start, end] = [itemStart(items[index]), itemEnd(items[index])];
  if (parent.flow) {
    if (index > 0) return splice(text, itemEnd(items[index - 1]), end);
    return splice(text, start, end + (/^\s*, ?/.exec(text.slice(end))?.[0].length ?? 0));
  }
  const dashes = [...text.slice(0, start).matchAll(/^ *-(?=\s)/gm)];
  const from = isMap(parent) ? lineStart(text, start) : (dashes.at(-1)?.index ?? 0);
  const to = lineAfter(text, end);
  return splice(
    text,
    from,
    to,
    text
      .slice(from, to)
      .match(/^ *#.*\r?\n/gm)
      ?.join(''),
  );
}

/** Writes `{}` or `[]` after a key that has been left bare. */
export function fillBare(text: string, path: Path, empty: object): string {
  const document = readYaml(text);
  const node = nodeAt(document, path);
  if (!isScalar(node) || node.value !== null) return text;
  const at = text.slice(0, startOf(node)).trimEnd().length;
  return splice(text, at, at, ` ${JSON.stringify(empty)}`);
}
