import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { findProgram } from '@waggle/hive-mind-hosts/programs';
import { type Ran, type RunOptions, scratchHome } from '@waggle/hive-mind-testing';
import { type Supplies, SUPPLIES_VARIABLE } from './supplies.js';

export const supplies: Supplies = JSON.parse(process.env[SUPPLIES_VARIABLE] ?? 'null');
if (!supplies) throw new Error('Run this as `npm run test:release`.');

/** Parts of git are shell scripts. */
const GIT_PROGRAMS = ['git', 'basename', 'sed', 'uname'];
const downloads = mkdtempSync(join(tmpdir(), 'npm-cache-'));
mkdirSync(join(downloads, '_cacache'));

export function stdoutOf({ exit, stdout, stderr }: Ran): string {
  if (exit !== 0) throw new Error(`Exit ${exit}:\n${stdout.slice(-6000)}${stderr.slice(-6000)}`);
  return stdout;
}

/** An empty home, and a PATH with Node, npm, git and a shell: no compiler, Python or coding tool. */
export function newUser(registry: string, node = process.execPath) {
  const box = scratchHome();
  const programs = {
    node,
    npm: supplies.npm,
    npx: join(dirname(supplies.npm), 'npx-cli.js'),
    sh: '/bin/sh',
    ...Object.fromEntries(GIT_PROGRAMS.map((name) => [name, findProgram(name) ?? name])),
  };
  rmSync(join(box.env.PATH, 'node'));
  for (const [name, path] of Object.entries(programs)) symlinkSync(path, join(box.env.PATH, name));
  // Each user has an npx cache to delete, but a package is downloaded once.
  const cache = box.folder('../npm-cache');
  symlinkSync(join(downloads, '_cacache'), join(cache, '_cacache'));
  const npmSettings = {
    ...supplies.downloadSettings,
    'npm_config_@waggle:registry': registry,
    npm_config_prefix: join(box.root, 'global'),
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
    npm_config_yes: 'true',
  };
  // npm packs a git URL inside its cache, and leaves bundled dependencies out when that is behind a link.
  const envFor = (program: string) => ({
    ...npmSettings,
    npm_config_cache: program === 'npx' ? cache : downloads,
  });
  // No shell comes in between, since it would drop the variable that has the scope in its name.
  const run = async ([program = '', ...args]: string[], options?: RunOptions) =>
    stdoutOf(await box.spawn(program, args, { env: envFor(program), ...options }));
  return {
    box,
    run,
    globalBin: (name: string) => join(npmSettings.npm_config_prefix, 'bin', name),
    deleteNpxCache: () => rmSync(join(cache, '_npx'), { recursive: true }),
  };
}

export type User = ReturnType<typeof newUser>;
