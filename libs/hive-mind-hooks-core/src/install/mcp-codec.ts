import { isDeepStrictEqual } from 'node:util';
import { isRecord, pickValue } from '@waggle/hive-mind-shim-core/internal';
import { unlessSkeleton } from './json-codec.js';
import { type JsonDialect, parseJson, spliceJson } from './json-text.js';
import type { ConfigCodec } from './tool.js';

type Config = Record<string, unknown>;

/** A config's syntax. The codec checks every edit by parsing the result. */
export interface ConfigFormat {
  parse(text: string): Config;
  /** Sets the mapping at the path, making those above it, or takes it out. Other text stays as it is. */
  set(text: string, path: readonly string[], value: Config | undefined): string;
}

const SERVER_NAME = 'hive-mind';

const valueAt = (config: unknown, path: readonly string[]): unknown =>
  path.reduce(
    (found, key) => (isRecord(found) && Object.hasOwn(found, key) ? found[key] : undefined),
    config,
  );

const isEmpty = (value: unknown): boolean =>
  value === null || (isRecord(value) && Object.keys(value).length === 0);

/** A copy with the value set or taken out. With `prune`, mappings that this leaves empty go too. */
function withValue(
  config: unknown,
  [key = '', ...rest]: readonly string[],
  value?: Config,
  prune = false,
): Config {
  const inner = rest.length > 0 ? withValue(valueAt(config, [key]), rest, value, prune) : value;
  const copy = { ...(config as Config | undefined), [key]: inner };
  if (inner === undefined || (prune && isEmpty(inner))) Reflect.deleteProperty(copy, key);
  return copy;
}

export const jsonFormat = (dialect: JsonDialect): ConfigFormat => ({
  parse: (text) => parseJson(text, dialect),
  set: (text, path, value) => spliceJson(text, withValue(parseJson(text, dialect), path, value), dialect),
});

function setChecked(format: ConfigFormat, text: string, path: readonly string[], value?: Config): string {
  const edited = format.set(text, path, value);
  const [before, after] = [format.parse(text), format.parse(edited)];
  const rest = (config: Config): Config => withValue(config, path, undefined, true);
  if (
    isDeepStrictEqual(rest(after), rest(before)) &&
    isDeepStrictEqual(structuredClone(valueAt(after, path)), structuredClone(value))
  )
    return edited;
  throw new Error(`"${path.join('.')}" is written in a way that cannot be edited safely`);
}

/** Ours by its command, whatever it has been renamed to. */
const isOurs = (server: unknown): boolean =>
  [pickValue(server, 'command'), pickValue(server, 'args')]
    .flat()
    .some((word) => /runtime[\\/]cli[\\/]launch(\.cmd)?$/.test(String(word)));

/**
 * A codec for our entry in the mapping of servers at `key`. An upgrade sets `launch` again, and keeps what the
 * user has added or changed besides, which includes `defaults`.
 */
export function mcpCodec(
  format: ConfigFormat,
  key: readonly string[],
  launch: Config,
  defaults: Config = {},
): ConfigCodec {
  const upwards = key.map((_, index) => key.slice(0, key.length - index));
  const ourNames = (config: Config): string[] =>
    Object.entries(valueAt(config, key) ?? {}).flatMap(([name, server]) => (isOurs(server) ? name : []));

  function tidy(text: string, path: string[], original: Config): string {
    const [now, before] = [valueAt(format.parse(text), path), valueAt(original, path)];
    if (!isEmpty(now) || before === null) return text;
    return setChecked(format, text, path, before === undefined ? undefined : {});
  }

  return {
    // A file that we have never touched need not be sound, nor parsed: Claude Code's runs to megabytes.
    isRegistered: (text) => /cli[\\/]+launch/.test(text) && ourNames(format.parse(text)).length > 0,
    register(text) {
      const config = format.parse(text);
      const misfit = upwards.findLast((path) => !isRecord(valueAt(config, path) ?? {}));
      if (misfit) throw new Error(`"${misfit.join('.')}" is not a mapping`);
      const path = [...key, ourNames(config)[0] ?? SERVER_NAME];
      const found = structuredClone(valueAt(config, path)) as Config | undefined;
      if (found !== undefined && !isOurs(found))
        throw new Error(`it has another MCP server named ${SERVER_NAME}, which needs a new name`);
      const server = found ? { ...found, ...launch } : { ...defaults, ...launch };
      return isDeepStrictEqual(found, server) ? text : setChecked(format, text, path, server);
    },
    unregister(text, originalText) {
      const original = format.parse(originalText);
      const rest = ourNames(format.parse(text)).reduce(
        (left, name) => setChecked(format, left, [...key, name]),
        text,
      );
      const edited = upwards.reduce((left, path) => tidy(left, path, original), rest);
      return unlessSkeleton(edited, originalText);
    },
  };
}
