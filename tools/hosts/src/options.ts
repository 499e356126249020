import { HOST_NAMES, type HostName } from '@waggle/hive-mind-testing/hosts';
import { Command, InvalidArgumentError } from 'commander';
import { PINS } from './pins.js';

export interface Options {
  hosts: HostName[];
  latest: boolean;
  jestArgs: string[];
}

function addHosts(list: string, picked: string[] = []): string[] {
  const names = list.split(',');
  if (names.every((name) => HOST_NAMES.some((known) => known === name))) return [...picked, ...names];
  throw new InvalidArgumentError(`The hosts are ${HOST_NAMES.join(', ')}.`);
}

/** Reads the command line. What is not ours is left for Jest. */
export function readOptions(): Options {
  const command = new Command('npm run test:hosts --')
    .option('--all', 'every host')
    .option('--host <names>', 'these hosts, separated by commas', addHosts)
    .option('--latest', 'the newest releases rather than the pinned ones')
    .allowUnknownOption()
    .allowExcessArguments()
    .parse();
  const { all, host, latest = false } = command.opts<{ all?: boolean; host?: string[]; latest?: boolean }>();
  const hosts = HOST_NAMES.filter((name) => all ?? host?.includes(name) ?? PINS[name].byDefault);
  return { hosts, latest, jestArgs: command.args };
}
