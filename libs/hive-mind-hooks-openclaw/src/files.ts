import { dirname, isAbsolute, join, relative } from 'node:path';
import {
  type Choices,
  type ConfigCodec,
  isRecord,
  type Machine,
  type ManagedFile,
  markerOf,
  ownedFileCodec,
  pickList,
  pickValue,
  pluginCodec,
} from '@waggle/hive-mind-hooks-core';
import { adapter } from './adapter.js';
import { ALLOW_LIST, codecFor, HOOK_ENTRY, type Part, PLUGIN_ENTRY } from './codec.js';
import { locate, readConfig } from './config.js';
import { ID, paths } from './paths.js';

export const bundle = (name: string): URL => new URL(`../dist/runtime/openclaw.${name}`, import.meta.url);

export const pluginPath = (machine: Machine): string =>
  join(paths(machine).home, 'extensions', ID, 'index.js');
export const handlerPath = (machine: Machine): string => join(paths(machine).home, 'hooks', ID, 'handler.js');

const description = `One local memory for all your AI tools (${markerOf(adapter.source)})`;
const asJson = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
const manifest = { name: ID, version: '1.0.0', description, private: true, type: 'module' };

const PLUGIN_FILES = {
  'openclaw.plugin.json': asJson({
    id: ID,
    description,
    configSchema: { type: 'object', additionalProperties: false, properties: {} },
    activation: { onStartup: true },
  }),
  'package.json': asJson({ ...manifest, openclaw: { extensions: ['./index.js'] } }),
};

const EVENTS = ['agent:bootstrap', 'message:received', 'message:sent', 'session:compact:before'];

const HOOK_FILES = {
  'HOOK.md': `---\nname: ${ID}\ndescription: "${description}"\nmetadata: ${JSON.stringify({ openclaw: { events: EVENTS } })}\n---\n\nSaves the owner's private turns, and gives them memory.\n`,
  'package.json': asJson(manifest),
};

/** OpenClaw is loading every hook that it finds, and a first entry would turn the others off (2026.9.6). */
function loadsEveryHook(config: unknown): boolean {
  const entries = pickValue(config, 'hooks.internal.entries');
  const namesAny = isRecord(entries) && Object.keys(entries).length > 0;
  return pickValue(config, 'hooks.internal.enabled') === true && !namesAny;
}

function refusalToEdit(path: string, machine: Machine): string | undefined {
  if (machine.env.OPENCLAW_CONFIG_READONLY === '1')
    return 'OPENCLAW_CONFIG_READONLY=1 says that it is managed elsewhere';
  const within = relative(dirname(paths(machine).configPath), path);
  return /^\.\.[\\/]/.test(within) || isAbsolute(within)
    ? "it is included from outside the config's folder"
    : undefined;
}

/** One value of the config, in whichever included file holds it. */
export function configPart(
  keys: string[],
  codecAt: (keysInFile: string[]) => ConfigCodec,
  machine: Machine,
): ManagedFile {
  const place = locate(paths(machine).configPath, keys);
  const [codec, refusal] = [codecAt(place.keys), refusalToEdit(place.path, machine)];
  const register: typeof codec.register = (text, entries) => {
    const edited = codec.register(text, entries);
    if (refusal && edited !== text) throw new Error(`${refusal}, and ${keys.join('.')} needs changing`);
    return edited;
  };
  return { path: place.path, codec: { ...codec, register } };
}

const setting = (keys: string[], part: Part, wanted: boolean, machine: Machine): ManagedFile => ({
  ...configPart(keys, (keysInFile) => codecFor(keysInFile, part), machine),
  wanted,
});

function folder(
  script: string,
  code: URL,
  others: Record<string, string>,
  wanted: boolean,
  machine: Machine,
): ManagedFile[] {
  return [
    ...Object.entries(others).map(([name, text]) => ({
      path: join(dirname(script), name),
      codec: ownedFileCodec(adapter.source, () => text),
      wanted,
    })),
    { path: script, codec: pluginCodec(adapter.source, code, machine), wanted },
  ];
}

/** The config's parts come first: OpenClaw fails to reload while its config names a folder that has gone. */
export function files(machine: Machine, { surface }: Choices): ManagedFile[] {
  const config = readConfig(paths(machine).configPath);
  const asHook = surface === 'hook';
  return [
    setting(['plugins', 'entries', ID], PLUGIN_ENTRY, !asHook, machine),
    setting(
      ['plugins', 'allow'],
      ALLOW_LIST,
      !asHook && pickList(config, 'plugins.allow').length > 0,
      machine,
    ),
    setting(['hooks', 'internal', 'entries', ID], HOOK_ENTRY, asHook && !loadsEveryHook(config), machine),
    ...folder(pluginPath(machine), bundle('plugin.mjs'), PLUGIN_FILES, !asHook, machine),
    ...folder(handlerPath(machine), bundle('directory-hook.mjs'), HOOK_FILES, asHook, machine),
  ];
}
