import { isRecord } from '@waggle/hive-mind-shim-core/internal';
import type { Lifecycle } from '../runtime/event-adapter.js';
import type { HookEntry } from './tool.js';

type Config = Record<string, unknown>;

export interface JsonRegisterSpec {
  /** The top-level key that holds a list of groups for each event. */
  hooksKey: string;
  eventName: Record<Lifecycle, string | undefined>;
  /** A second event that runs a moment's command. */
  fallbackEvent?: Partial<Record<Lifecycle, string>>;
  /** The only events that go in this file, for a host that has several. */
  events?: readonly string[];
  buildGroup(lifecycle: Lifecycle, command: string, timeout: number): Record<string, unknown>;
  isHiveGroup(group: unknown): boolean;
  /** Adds what the host requires of any file, such as a version. */
  ensureSkeleton?(root: Config): Config;
}

const handlersOf = (group: unknown): unknown[] | undefined =>
  isRecord(group) && Array.isArray(group.hooks) ? group.hooks : undefined;

/**
 * Puts `replacement` in the place of our first entry and takes out any others. Users add their own handlers
 * to our groups, so each handler is judged by itself. With no entry of ours, the replacement goes last.
 */
function replaceOurs(groups: readonly unknown[], spec: JsonRegisterSpec, replacement?: Config): unknown[] {
  let pending = replacement;
  const take = (): Config | undefined => {
    const taken = pending;
    pending = undefined;
    return taken;
  };
  const result = groups.flatMap((group): unknown[] => {
    if (!isRecord(group) || !spec.isHiveGroup(group)) return [group];
    const handlers = handlersOf(group)?.flatMap((handler) =>
      spec.isHiveGroup({ ...group, hooks: [handler] }) ? (handlersOf(take()) ?? []) : [handler],
    );
    if (handlers) return handlers.length > 0 ? [{ ...group, hooks: handlers }] : [];
    return pending ? [{ ...group, ...take() }] : [];
  });
  return pending ? [...result, pending] : result;
}

function eventsOf(config: Config, { hooksKey }: JsonRegisterSpec): Config {
  const events = config[hooksKey] ?? {};
  if (!isRecord(events)) throw new Error(`"${hooksKey}" is not an object`);
  return events;
}

function rewrite(
  events: Config,
  spec: JsonRegisterSpec,
  wanted: ReadonlyMap<string, Config>,
  original: Config,
): Config {
  const names = new Set([...Object.keys(events), ...wanted.keys()]);
  const lists = [...names].flatMap((name): [string, unknown][] => {
    const groups = events[name] ?? (wanted.has(name) ? [] : null);
    if (!Array.isArray(groups)) {
      if (wanted.has(name)) throw new Error(`"${spec.hooksKey}.${name}" is not a list`);
      return [[name, groups]];
    }
    const kept = replaceOurs(groups, spec, wanted.get(name));
    const heldOnlyOurs = kept.length === 0 && groups.length > 0 && !Object.hasOwn(original, name);
    return heldOnlyOurs ? [] : [[name, kept]];
  });
  return Object.fromEntries(lists);
}

/** A new config with our entries appended, or upgraded where they stand. */
export function jsonRegister(
  config: Config | undefined,
  entries: readonly HookEntry[],
  spec: JsonRegisterSpec,
): Config {
  const root = spec.ensureSkeleton?.({ ...config }) ?? config ?? {};
  const wanted = new Map<string, Config>();
  for (const { lifecycle, command, timeout, mishaps = [] } of entries) {
    for (const event of [spec.eventName[lifecycle], spec.fallbackEvent?.[lifecycle]])
      if (event !== undefined) wanted.set(event, spec.buildGroup(lifecycle, command, timeout));
    for (const { event, matcher, ...own } of mishaps)
      wanted.set(event, {
        ...(matcher && { matcher }),
        ...spec.buildGroup(lifecycle, own.command, own.timeout),
      });
  }
  for (const event of wanted.keys()) if (spec.events?.includes(event) === false) wanted.delete(event);
  return { ...root, [spec.hooksKey]: rewrite(eventsOf(root, spec), spec, wanted, {}) };
}

/** A new config without our entries. A list or map that held only them goes too, unless `original` had it. */
export function jsonUnregister(config: Config, spec: JsonRegisterSpec, original: Config = {}): Config {
  if (!hasHiveEntries(config, spec)) return { ...config };
  const originalEvents = original[spec.hooksKey];
  const events = rewrite(
    eventsOf(config, spec),
    spec,
    new Map(),
    isRecord(originalEvents) ? originalEvents : {},
  );
  if (Object.keys(events).length > 0 || originalEvents !== undefined)
    return { ...config, [spec.hooksKey]: events };
  return Object.fromEntries(Object.entries(config).filter(([key]) => key !== spec.hooksKey));
}

export function hasHiveEntries(config: Config | undefined, spec: JsonRegisterSpec): boolean {
  const events = config?.[spec.hooksKey];
  return (
    isRecord(events) &&
    Object.values(events).some(
      (groups) => Array.isArray(groups) && groups.some((group) => spec.isHiveGroup(group)),
    )
  );
}
