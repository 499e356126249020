// This runs before anything is installed, so it may import only from Node.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
export const CLI_BUNDLE = join(ROOT, 'apps/hive-mind-cli/dist/hive-mind.cjs');

/**
 * Runs Node with its output on stderr, which keeps stdout for the command that the user asked for.
 * @param {string[]} args
 */
function runNode(args) {
  const { status } = spawnSync(process.execPath, args, { cwd: ROOT, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

/** @param {string[]} args */
export function runNpm(args) {
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error('Run this through npm, for example `npm start`.');
  runNode([npm, ...args, '--loglevel=error']);
}

/** @typedef {{ version?: string, optional?: boolean }} LockedPackage */

/** @returns {Record<string, LockedPackage>} */
const packagesIn = (/** @type {string} */ lockfile) =>
  existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, 'utf8')).packages : {};

function isInstalled() {
  const installed = packagesIn(join(ROOT, 'node_modules/.package-lock.json'));
  return Object.entries(packagesIn(join(ROOT, 'package-lock.json'))).every(
    ([path, { version, optional }]) =>
      optional ||
      !path.includes('node_modules/') ||
      (path in installed && installed[path]?.version === version),
  );
}

function isBundled() {
  const built = statSync(CLI_BUNDLE, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const sourceFolders = ['libs', 'apps', 'tools'].flatMap((group) =>
    readdirSync(join(ROOT, group)).map((project) => join(ROOT, group, project, 'src')),
  );
  const sources = sourceFolders
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, String(file))));
  return [...sources, join(ROOT, 'package-lock.json')].every((file) => statSync(file).mtimeMs < built);
}

export const bundleCli = () => runNode([join(ROOT, 'tools/build/src/bundle.mjs'), 'apps/hive-mind-cli']);

/** Installs the dependencies and builds the `hive-mind` bin, unless both are up to date. */
export function makeReady() {
  if (!isInstalled()) {
    console.error('Installing dependencies…');
    runNpm(['ci', '--include=dev']);
  }
  if (!isBundled()) bundleCli();
}
