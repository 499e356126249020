import type { EventAdapter } from '../runtime/event-adapter.js';
import { markerOf } from './hook-command.js';
import { isEqual } from './json-diff.js';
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
  if (!isEqual(parseJson(edited, dialect), intended))
    throw new Error('the edit did not come out as intended');
  return edited;
}

/** What is left of a file without our entries, or '' if install made the file and only its skeleton is left. */
export const unlessSkeleton = (edited: string, original: string, skeleton = '{}'): string =>
  original.trim() === '' && ['', skeleton].includes(edited.replace(/\s/g, '')) ? '' : edited;

interface JsonCodecOptions extends Partial<JsonRegisterSpec> {
  dialect?: JsonDialect;
  /** The unit of the timeout that `buildGroup` gets. */
  timeoutUnit?: 'seconds' | 'milliseconds';
  /** The top-level `version` that the host requires of any file. */
  version?: number;
  /** The file is the map of events itself, under no key. */
  bare?: boolean;
}

/** A codec for any JSON config whose events map to lists of entries. */
export function jsonCodec(
  { source, eventName }: Pick<EventAdapter, 'source' | 'eventName'>,
  {
    dialect = 'json',
    timeoutUnit,
    version,
    bare,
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
  const read = (text: string): Record<string, unknown> =>
    bare ? { [spec.hooksKey]: parseJson(text, dialect) } : parseJson(text, dialect);
  const write = (text: string, config: Record<string, unknown>): string =>
    checkedSplice(text, bare ? { ...(config[spec.hooksKey] as object) } : config, dialect);
  return {
    isRegistered: (text) => hasHiveEntries(read(text), spec),
    register: (text, entries) => write(text, jsonRegister(read(text), entries, spec)),
    unregister(text, original) {
      const edited = write(text, jsonUnregister(read(text), spec, read(original)));
      return unlessSkeleton(edited, original, JSON.stringify(spec.ensureSkeleton?.({})));
    },
  };
}
