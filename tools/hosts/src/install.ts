import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bareEnvironment, type HostName, type HostState } from '@waggle/hive-mind-testing/hosts';
import { cached } from './cache.js';
import type { Network } from './network.js';
import { PINS } from './pins.js';
import { findProgram, outputOf } from './programs.js';

export interface InstallOptions {
  latest: boolean;
  network: Network;
  /** A folder that lasts as long as this run. */
  scratch: string;
}

const BINS = join('node_modules', '.bin');

/** Node's own folder also holds whatever was installed globally, such as the developer's real tools. */
function folderWithOnly(node: string, folder: string): string {
  mkdirSync(folder, { recursive: true });
  symlinkSync(node, join(folder, 'node'));
  return folder;
}

/** Installs a host unless the cache has it. Throws when the install fails. */
export function installHost(name: HostName, { latest, network, scratch }: InstallOptions): HostState {
  if (process.platform === 'win32') return { skipped: 'the rigs need Linux or macOS' };
  const pin = PINS[name];
  const npm = findProgram('npm');
  if (!npm) throw new Error('npm is not on PATH.');
  const nodeFolder = folderWithOnly(process.execPath, join(scratch, name, 'bin'));
  const version = latest ? outputOf([npm, 'view', pin.package, 'version']) : pin.version;

  const entry = cached(`${name}-${version}`, join(BINS, pin.bin), (cwd) => {
    const manifest = { private: true, dependencies: { [pin.package]: version } };
    writeFileSync(join(cwd, 'package.json'), JSON.stringify(manifest));
    // Only the download gets the user's settings. The host's own code, install scripts too, runs confined.
    const flags = ['--prefix', cwd, '--ignore-scripts', '--include=optional', '--no-audit', '--no-fund'];
    outputOf([npm, 'install', ...flags], { cwd });
    const env = bareEnvironment(join(scratch, name, 'home'), [nodeFolder]);
    outputOf(network.confine([npm, 'rebuild']), { cwd, env });
    // npm reports success even when the optional package with the native program failed to arrive.
    outputOf(network.confine([join(cwd, BINS, pin.bin), '--version']), { cwd, env });
  });
  return { bin: join(entry, BINS, pin.bin), version, programFolders: [nodeFolder, join(entry, BINS)] };
}
