// Gathers what the rehearsal needs from this machine, since Jest's sandbox hides the real home from it.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cached } from '@waggle/hive-mind-hosts/cache';
import { findNode, NODE_SETTING } from '@waggle/hive-mind-hosts/node';
import { outputOf } from '@waggle/hive-mind-hosts/programs';
import { type Supplies, SUPPLIES_VARIABLE } from './supplies.js';

/** Kept out of the lockfile, which Verdaccio alone would grow by some hundred packages. */
const PROGRAMS = { verdaccio: '6.8.0', publint: '0.3.25' };
const DOWNLOAD_SETTINGS =
  /^(npm_config_(userconfig|globalconfig|registry|cafile|(https_|no)?proxy)|(https?|no)_proxy|NODE_EXTRA_CA_CERTS)$/i;

const npm = process.env.npm_execpath;
if (!npm) throw new Error('Run this as `npm run test:release`.');

const programs = cached(Object.entries(PROGRAMS).flat().join('-'), 'node_modules/.bin/verdaccio', (cwd) => {
  writeFileSync(join(cwd, 'package.json'), JSON.stringify({ private: true, dependencies: PROGRAMS }));
  outputOf([process.execPath, npm, 'install', '--prefix', cwd, '--ignore-scripts'], { cwd });
});

const node24 = findNode('24.16');
if (!node24) console.log(`SKIPPED: installs on Node 24. Set ${NODE_SETTING} to one, or install micromamba.`);
const nodes = [...new Set([process.execPath, node24 ?? process.execPath])];

const supplies: Supplies = {
  npm,
  programs: join(programs, 'node_modules/.bin'),
  nodes: nodes.map((path) => ({ path, version: outputOf([path, '--version']) })),
  downloadSettings: Object.fromEntries(
    Object.entries(process.env).filter(([name]) => DOWNLOAD_SETTINGS.test(name)),
  ),
};

const jest = createRequire(import.meta.url).resolve('jest/bin/jest');
const config = fileURLToPath(new URL('../../jest.rehearsal.config.js', import.meta.url));
const env = { ...process.env, [SUPPLIES_VARIABLE]: JSON.stringify(supplies) };
const args = [jest, '--config', config, ...process.argv.slice(2)];
process.exitCode = spawnSync(process.execPath, args, { env, stdio: 'inherit' }).status ?? 1;
