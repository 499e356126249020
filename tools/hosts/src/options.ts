import { HOST_NAMES, type HostName } from '@waggle/hive-mind-testing/hosts';
import { PINS } from './pins.js';

export interface Options {
  hosts: HostName[];
  latest: boolean;
  jestArgs: string[];
}

export class UsageError extends Error {}

function hostNamed(given: string | undefined): HostName {
  const name = HOST_NAMES.find((known) => known === given);
  if (!name) throw new UsageError(`--host takes one of ${HOST_NAMES.join(', ')}; got ${given || 'nothing'}.`);
  return name;
}

/** Takes `--all`, `--latest` and `--host NAME[,NAME]` (repeatable), and leaves the rest for Jest. */
export function parseOptions(argv: string[]): Options {
  const rest = argv.flatMap((arg) => (arg.startsWith('--host=') ? arg.split('=', 2) : [arg]));
  const picked: HostName[] = [];
  const jestArgs: string[] = [];
  let latest = false;
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    if (arg === '--all') picked.push(...HOST_NAMES);
    else if (arg === '--host') picked.push(...(rest.shift() ?? '').split(',').map(hostNamed));
    else if (arg === '--latest') latest = true;
    else jestArgs.push(arg);
  }
  const hosts = HOST_NAMES.filter((name) =>
    picked.length > 0 ? picked.includes(name) : PINS[name].byDefault,
  );
  return { hosts, latest, jestArgs };
}
