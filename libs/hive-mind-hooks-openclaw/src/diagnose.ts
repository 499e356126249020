import {
  type Check,
  type Choices,
  type Machine,
  pickList,
  pickValue,
  settingsFindings,
} from '@waggle/hive-mind-hooks-core';
import { readConfig } from './config.js';
import { ID, paths } from './paths.js';

export function diagnose(machine: Machine, { surface }: Choices): Check[] {
  const { configPath } = paths(machine);
  const config = readConfig(configPath);
  const isOff = (key: string): string | false =>
    pickValue(config, key) === false && `${key} is false in ${configPath}`;
  const pluginFaults = [
    isOff('plugins.enabled'),
    pickList(config, 'plugins.deny').includes(ID) && `plugins.deny in ${configPath} names ${ID}`,
  ];
  const faults =
    surface === 'hook'
      ? [isOff('hooks.internal.enabled')]
      : pluginFaults.map((fault) => fault && `${fault}. Change that, or install with --surface hook`);
  const owners = pickList(config, 'commands.ownerAllowFrom').filter((owner) => !String(owner).endsWith('*'));
  return [
    ...settingsFindings(faults),
    owners.length > 0
      ? { name: 'owner', level: 'ok', detail: `local turns, and private ones from ${owners.join(', ')}` }
      : {
          name: 'owner',
          level: 'warn',
          detail: 'commands.ownerAllowFrom names nobody, so only local turns are stored and given memory',
        },
  ];
}
