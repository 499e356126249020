// Of the files that can hold an event's hooks Droid reads only one, so ours must not hide the user's.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Check,
  jsonCodec,
  type Machine,
  type ManagedFile,
  markerOf,
  parseJson,
  pickList,
  pickValue,
  readHostFile,
  settingsFindings,
} from '@waggle/hive-mind-hooks-core';
import { adapter } from './adapter.js';
import { paths } from './paths.js';

const EVENTS = [...Object.values(adapter.eventName), adapter.mishaps?.['cut-short']?.event].flatMap(
  (event) => event ?? [],
);

const isOurs = (group: unknown): boolean => JSON.stringify(group).includes(markerOf(adapter.source));

/** Droid passes over a file that it cannot parse. */
function valueIn(path: string): unknown {
  try {
    return readHostFile(path, (text) => parseJson(text, 'jsonc'));
  } catch {
    return undefined;
  }
}

interface Layout {
  /** The two places for the file of hooks, and the one that Droid reads. */
  candidates: string[];
  hooksPath: string;
  settingsPath: string;
  /** The map of events in each file. */
  hooks: unknown;
  settings: unknown;
}

function layoutOf(machine: Machine): Layout {
  const { home, configPath } = paths(machine);
  const [older, settingsPath] = [join(home, 'hooks', 'hooks.json'), join(home, 'settings.json')];
  // The older file counts only while the newer is not there.
  const hooksPath = !existsSync(configPath) && existsSync(older) ? older : configPath;
  const [hooks, settings] = [valueIn(hooksPath), pickValue(valueIn(settingsPath), 'hooks')];
  return { candidates: [configPath, older], hooksPath, settingsPath, hooks, settings };
}

export function files(machine: Machine): ManagedFile[] {
  const { candidates, hooksPath, settingsPath, hooks, settings } = layoutOf(machine);
  const inSettings = EVENTS.filter(
    (event) => !pickValue(hooks, event) && pickList(settings, event).length > 0,
  );
  const inHooks = EVENTS.filter((event) => !inSettings.includes(event));
  return [
    ...candidates.map((path) => ({
      path,
      // Under a `hooks` key Droid would ignore them without a word.
      codec: jsonCodec(adapter, { dialect: 'jsonc', events: inHooks, bare: true }),
      wanted: path === hooksPath && inHooks.length > 0,
    })),
    {
      path: settingsPath,
      codec: jsonCodec(adapter, { dialect: 'jsonc', events: inSettings }),
      wanted: inSettings.length > 0,
    },
  ];
}

export function diagnose(machine: Machine): Check[] {
  const { hooksPath, settingsPath, hooks, settings } = layoutOf(machine);
  const isOff = pickValue(hooks, 'hooksDisabled') ?? pickValue(settings, 'hooksDisabled');
  const hidden = EVENTS.filter((event) => {
    const groups = pickList(hooks, event);
    return groups.length > 0 && groups.every(isOurs) && !pickList(settings, event).every(isOurs);
  });
  return [
    ...settingsFindings([
      isOff === true && `hooks are disabled by "hooksDisabled" in ${hooksPath} or ${settingsPath}`,
    ]),
    ...hidden.map((event): Check => ({
      name: 'your hooks',
      level: 'warn',
      detail: `ours in ${hooksPath} hide those under ${event} in ${settingsPath}. Uninstall and install again, and both will run`,
    })),
  ];
}
