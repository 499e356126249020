import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { HOST_NAMES, HOSTS_VARIABLE, type HostName, type HostState } from '@waggle/hive-mind-testing/hosts';
import { installHost } from './install.js';
import { loopbackOnly, type Network } from './network.js';
import { type Options, readOptions } from './options.js';

type States = Map<HostName, HostState>;

const INSTALL_FAILED: HostState = { skipped: 'its install failed' };

function prepare(name: HostName, { hosts, latest }: Options, network: Network, scratch: string): HostState {
  if (!hosts.includes(name)) return { skipped: `not selected; pass --all or --host ${name}` };
  try {
    return installHost(name, { latest, network, scratch });
  } catch (error) {
    console.error(`Could not install ${name}: ${error}`);
    return INSTALL_FAILED;
  }
}

function runJest(states: States, network: Network, jestArgs: string[]): number {
  const jest = createRequire(import.meta.url).resolve('jest/bin/jest');
  const config = fileURLToPath(new URL('../jest.config.js', import.meta.url));
  const [program, ...args] = network.confine([process.execPath, jest, '--config', config, ...jestArgs]);
  const env = { ...process.env, [HOSTS_VARIABLE]: JSON.stringify(Object.fromEntries(states)) };
  return spawnSync(program, args, { env, stdio: 'inherit' }).status ?? 1;
}

function main(options: Options, scratch: string): number {
  const network = loopbackOnly();
  console.log(`Network: ${network.description}`);
  const states: States = new Map(HOST_NAMES.map((name) => [name, prepare(name, options, network, scratch)]));
  const anyReady = [...states.values()].some((state) => 'bin' in state);
  const status = anyReady ? runJest(states, network, options.jestArgs) : 1;

  console.log();
  for (const [name, state] of states) {
    console.log(`${name.padEnd(12)} ${'bin' in state ? state.version : `skipped: ${state.skipped}`}`);
  }
  if (!anyReady) console.error('No host could run.');
  // A broken download must not turn into a green run.
  return [...states.values()].includes(INSTALL_FAILED) ? 1 : status;
}

const options = readOptions();
const scratch = mkdtempSync(join(tmpdir(), 'hive-mind-hosts-run-'));
try {
  process.exitCode = main(options, scratch);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
