import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { bareEnvironment, type HostName, type HostState } from '@waggle/hive-mind-testing/hosts';
import { cached } from './cache.js';
import type { Network } from './network.js';
import { findNode, NODE_SETTING } from './node.js';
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
  const node = pin.node ? findNode(pin.node) : process.execPath;
  if (!node) return { skipped: `needs Node ${pin.node}; set ${NODE_SETTING} to one, or install micromamba` };
  const nodeFolder = folderWithOnly(node, join(scratch, name, 'bin'));
  const version = latest ? outputOf([npm, 'view', pin.package, 'version']) : pin.version;

  const entry = cached(`${name}-${version}`, join(BINS, pin.bin), (cwd) => {
    const manifest = { private: true, dependencies: { [pin.package]: version } };
    writeFileSync(join(cwd, 'package.json'), JSON.stringify(manifest));
    // Only the download gets the user's settings. The host's own code, install scripts too, runs confined.
    const flags = ['--prefix', cwd, '--ignore-scripts', '--include=optional', '--no-audit', '--no-fund'];
    outputOf([npm, 'install', ...flags], {
      cwd,
      env: { ...process.env, PATH: `${nodeFolder}${delimiter}${process.env.PATH}` },
    });
    const env = bareEnvironment(join(scratch, name, 'home'), [nodeFolder]);
    // Its own script only: Gemini CLI 0.72.0 has an optional addon that downloads headers to compile.
    outputOf(network.confine([npm, 'rebuild', pin.package]), { cwd, env });
    // npm reports success even when the optional package with the native program failed to arrive.
    outputOf(network.confine([join(cwd, BINS, pin.bin), '--version']), { cwd, env });
  });
  return { bin: join(entry, BINS, pin.bin), version, programFolders: [nodeFolder, join(entry, BINS)] };
}
