import type { EventAdapter } from '../runtime/event-adapter.js';
import { markerOf } from './hook-command.js';
import { hasHiveEntries, jsonRegister, type JsonRegisterSpec, jsonUnregister } from './json-register.js';
import { type JsonDialect, parseJson, spliceJson } from './json-text.js';
import type { ConfigCodec } from './tool.js';

/** The two shapes that hosts give an entry. */
export const ENTRY_SHAPES = {
  nested: (_lifecycle, command, timeout) => ({ hooks: [{ type: 'command', command, timeout }] }),
  flat: (_lifecycle, command, timeout) => ({ type: 'command', command, timeout }),
} satisfies Record<string, JsonRegisterSpec['buildGroup']>;

/** Splices `intended` into the text, and makes sure that the result parses to it. */
export function checkedSplice(text: string, intended: Record<string, unknown>, dialect: JsonDialect): string {
  const edited = spliceJson(text, intended, dialect);
  const canonical = (value: unknown): string =>
    JSON.stringify(value, (_key, item: unknown) =>
      item && typeof item === 'object' && !Array.isArray(item)
        ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
        : item,
    );
  if (canonical(parseJson(edited, dialect)) !== canonical(intended))
    throw new Error('the edit did not come out as intended');
  return edited;
}

interface JsonCodecOptions extends Partial<JsonRegisterSpec> {
  dialect?: JsonDialect;
  /** The unit of the timeout that `buildGroup` gets. */
  timeoutUnit?: 'seconds' | 'milliseconds';
  /** The top-level `version` that the host requires of any file. */
  version?: number;
}

/** A codec for any JSON config whose events map to lists of entries. */
export function jsonCodec(
  { source, eventName }: Pick<EventAdapter, 'source' | 'eventName'>,
  {
    dialect = 'json',
    timeoutUnit,
    version,
    buildGroup = ENTRY_SHAPES.nested,
    ...overrides
  }: JsonCodecOptions = {},
): ConfigCodec {
  const spec: JsonRegisterSpec = {
    hooksKey: 'hooks',
    eventName,
    buildGroup: (lifecycle, command, seconds) =>
      buildGroup(lifecycle, command, timeoutUnit === 'milliseconds' ? seconds * 1000 : seconds),
    ensureSkeleton: (root) => (version === undefined ? root : { version, ...root }),
    isHiveGroup: (group) => JSON.stringify(group).includes(markerOf(source)),
    ...overrides,
  };
  return {
    isRegistered: (text) => hasHiveEntries(parseJson(text, dialect), spec),
    register: (text, entries) =>
      checkedSplice(text, jsonRegister(parseJson(text, dialect), entries, spec), dialect),
    unregister(text, original) {
      const rest = jsonUnregister(parseJson(text, dialect), spec, parseJson(original, dialect));
      const edited = checkedSplice(text, rest, dialect);
      const isOurSkeleton = edited.replace(/\s/g, '') === JSON.stringify(spec.ensureSkeleton?.({}) ?? {});
      return isOurSkeleton && original.trim() === '' ? '' : edited;
    },
  };
}
