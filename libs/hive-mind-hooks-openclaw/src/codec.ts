import {
  checkedSplice,
  type ConfigCodec,
  isRecord,
  parseJson,
  pickValue,
  unlessSkeleton,
} from '@waggle/hive-mind-hooks-core';
import { ID } from './paths.js';

type Config = Record<string, unknown>;

/** How our part of one value is known, added and taken out. */
export interface Part {
  isThere(value: unknown): boolean;
  add(value: unknown): unknown;
  /** Undefined takes the key away. */
  remove(value: unknown): unknown;
}

const asObject = (value: unknown): Config => (isRecord(value) ? value : {});

export const HOOK_ENTRY: Part = {
  isThere: (entry) => entry !== undefined,
  add: (entry) => ({ ...asObject(entry), enabled: true }),
  remove: () => undefined,
};

export const PLUGIN_ENTRY: Part = {
  ...HOOK_ENTRY,
  add: (entry) => ({
    ...asObject(entry),
    enabled: true,
    // Without this, OpenClaw calls no prompt or turn hook of the plugin's.
    hooks: { ...asObject(asObject(entry).hooks), allowConversationAccess: true },
  }),
};

/** An empty `plugins.allow` allows every plugin, so ours neither starts the list nor leaves it empty. */
export const ALLOW_LIST: Part = {
  isThere: (list) => Array.isArray(list) && list.includes(ID) && list.some((id) => id !== ID),
  add: (list) => (Array.isArray(list) && !list.includes(ID) ? [...list, ID] : list),
  remove: (list) => [list].flat().filter((id) => id !== ID),
};

/** A copy with the value at `keys` changed. An object that is left empty goes, unless `original` had it. */
function change(node: unknown, [key, ...rest]: string[], edit: Part['add'], original?: unknown): unknown {
  if (key === undefined) return edit(node);
  if (node !== undefined && !isRecord(node)) throw new Error(`what should hold "${key}" is not an object`);
  const { [key]: old, ...others } = node ?? {};
  const value = change(old, rest, edit, pickValue(original, key));
  if (value !== undefined) return { ...node, [key]: value };
  return Object.keys(others).length > 0 || original !== undefined ? others : undefined;
}

/** Edits one value of a JSON5 file. */
export function codecFor(keys: string[], part: Part): ConfigCodec {
  const parse = (text: string): Config => parseJson(text, 'json5');
  const edited = (text: string, edit: Part['add'], original?: Config): string =>
    checkedSplice(text, asObject(change(parse(text), keys, edit, original)), 'json5');
  return {
    isRegistered: (text) => part.isThere(pickValue(parse(text), keys.join('.'))),
    register: (text) => edited(text, part.add),
    unregister(text, original) {
      const rest = edited(text, part.remove, parse(original));
      return unlessSkeleton(rest, original);
    },
  };
}
