import type { HostName } from './rigs.js';

/** How the runner tells the specs what it installed. Jest's sandbox would scrub a HIVE_MIND name. */
export const HOSTS_VARIABLE = 'REAL_HOSTS';

export interface InstalledHost {
  bin: string;
  version: string;
  /** For the front of PATH: they hold this host and the Node that it runs on, and no other tool. */
  programFolders: string[];
}

export type HostState = InstalledHost | { skipped: string };

export function hostState(name: HostName): HostState {
  const states = JSON.parse(process.env[HOSTS_VARIABLE] ?? '{}') as Partial<Record<HostName, HostState>>;
  return states[name] ?? { skipped: 'not started by `npm run test:hosts`' };
}

/** Never looks on PATH, where the developer's own copy lives. */
export function installedHost(name: HostName): InstalledHost {
  const state = hostState(name);
  if ('skipped' in state) throw new Error(`${name} cannot run: ${state.skipped}. Use describeHost.`);
  return state;
}
