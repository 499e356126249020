import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import {
  hostPaths,
  type Machine,
  pickStringFromObject,
  readHostFile,
  type ToolPaths,
} from '@waggle/hive-mind-hooks-core';
import { listFolder, readJsonFile } from '@waggle/hive-mind-shim-core/internal';

export const configIn = (home: string): string => join(home, 'config.yaml');
export const consentIn = (home: string): string => join(home, 'shell-hooks-allowlist.json');

export function paths(machine: Machine): ToolPaths {
  const { env, home, platform } = machine;
  const layout = { file: 'config.yaml', variable: 'HERMES_HOME' };
  return platform === 'win32'
    ? hostPaths(
        { ...machine, home: env.LOCALAPPDATA || join(home, 'AppData/Local') },
        { ...layout, folder: 'hermes' },
      )
    : hostPaths(machine, { ...layout, folder: '.hermes' });
}

/** The profiles, each a whole home of its own, less those that were installed into by themselves. */
export function profilesOf(machine: Machine): { home: string; isDefault: boolean }[] {
  const { home: root, pointerPath } = paths(machine);
  const chosen = readHostFile(join(root, 'active_profile'), (text) => text.trim());
  const hasOwnInstall = (home: string): boolean =>
    pickStringFromObject(readJsonFile(join(home, basename(pointerPath))), 'config_path') === configIn(home);
  return listFolder(join(root, 'profiles'))
    .map((name) => ({ home: join(root, 'profiles', name), isDefault: name === chosen }))
    .filter(({ home }) => statSync(home, { throwIfNoEntry: false })?.isDirectory() && !hasOwnInstall(home));
}
