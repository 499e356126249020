import { dirname, resolve } from 'node:path';
import { errorMessage, isRecord, readTextFile } from '@waggle/hive-mind-shim-core/internal';
import JSON5 from 'json5';

/** A value's place: the file that holds it, and the keys that lead to it there. */
export interface Place {
  path: string;
  keys: string[];
}

// OpenClaw's own limit.
const MAX_NESTING = 10;

/** The last of a chain of files, each included by the one before. */
function parseLast(chain: string[]): unknown {
  const path = chain.at(-1) ?? '';
  try {
    if (chain.length > MAX_NESTING + 1) throw new Error('its $include goes in a circle, or too deep');
    const text = readTextFile(path);
    if (text === undefined && chain.length > 1)
      throw new Error(`${chain.at(-2)} includes it, but it is missing`);
    return JSON5.parse(text?.trim() ? text : '{}');
  } catch (error) {
    throw new Error(
      `Cannot use ${path}: ${errorMessage(error)}. Nothing was changed; mend it and try again.`,
      { cause: error },
    );
  }
}

const includedBy = (node: unknown, chain: string[]): string[][] =>
  (isRecord(node) ? [node.$include].flat() : [])
    .filter((name) => typeof name === 'string')
    .map((name) => [...chain, resolve(dirname(chain.at(-1) ?? ''), name)]);

function merge(under: unknown, over: unknown): unknown {
  if (Array.isArray(under) && Array.isArray(over)) return [...under, ...over];
  if (!isRecord(under) || !isRecord(over)) return over;
  return {
    ...under,
    ...Object.fromEntries(Object.entries(over).map(([key, value]) => [key, merge(under[key], value)])),
  };
}

function expand(node: unknown, chain: string[]): unknown {
  if (!isRecord(node)) return node;
  const own = Object.entries(node).filter(([key]) => key !== '$include');
  const layers = includedBy(node, chain).map((longer) => expand(parseLast(longer), longer));
  if (own.length > 0) layers.push(Object.fromEntries(own.map(([key, value]) => [key, expand(value, chain)])));
  return layers.reduce(merge, {});
}

/** The config as OpenClaw sees it: each `$include` is read in, and the keys beside it are merged over it. */
export const readConfig = (path: string): unknown => expand(parseLast([path]), [path]);

function find(node: unknown, chain: string[], passed: string[], keys: string[]): Place & { found: number } {
  const [key, ...rest] = keys;
  const places = includedBy(node, chain).map((longer) => find(parseLast(longer), longer, [], keys));
  if (key !== undefined && isRecord(node) && Object.hasOwn(node, key)) {
    const own = find(node[key], chain, [...passed, key], rest);
    places.push({ ...own, found: own.found + 1 });
  }
  const here = { path: chain.at(-1) ?? '', keys: [...passed, ...keys], found: 0 };
  return places.reduce((best, place) => (place.found >= best.found ? place : best), here);
}

/**
 * The file that defines most of a value's path. Nothing goes beside an `$include`: that would make the section
 * read-only for OpenClaw's own commands.
 */
export const locate = (path: string, keys: string[]): Place => find(parseLast([path]), [path], [], keys);
