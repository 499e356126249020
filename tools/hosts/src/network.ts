import { spawnSync } from 'node:child_process';
import { type Command, findProgram } from './programs.js';

export interface Network {
  description: string;
  confine(command: Command): Command;
}

const open = (cause: string): Network => ({
  description: `NOT ISOLATED (${cause}). The hosts get a fake key and a mock model, but can reach the network.`,
  confine: (command) => command,
});

/** A network namespace with nothing in it but loopback, where the system can make one. */
export function loopbackOnly(): Network {
  if (process.platform !== 'linux') return open('network namespaces need Linux');
  const unshare = findProgram('unshare');
  const ip = findProgram('ip');
  if (!unshare) return open('no `unshare`: install util-linux');
  if (!ip) return open('no `ip`: install iproute2');
  // An ordinary user needs a user namespace around the network one.
  for (const flags of [['--net'], ['--map-root-user', '--net']]) {
    const prefix = [...flags, '/bin/sh', '-c', '"$0" link set lo up && exec "$@"', ip];
    if (spawnSync(unshare, [...prefix, 'true']).status === 0) {
      return { description: 'loopback only', confine: (command) => [unshare, ...prefix, ...command] };
    }
  }
  return open('this user may not create a network namespace');
}
