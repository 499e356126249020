// npm runs this after an install in a clone, before a pack, and in its own clone when it installs a git URL.
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { bundleCli, ROOT, runNpm } from './workspace.mjs';

const { env } = process;

/** Under `npm install -g <git URL>`, npm's inner install inherits the global flag and puts nothing here. */
function installWhatTheBundleNeeds() {
  const workspaces = ['libs', 'apps', 'tools/build'].map((folder) => `--workspace=${folder}`);
  runNpm(['ci', '--include=dev', '--ignore-scripts', '--global=false', `--prefix=${ROOT}`, ...workspaces]);
}

/**
 * That inner install also links the global package to this clone, which npm is about to delete. It wipes any
 * dependency that was unpacked there too, which is why the root lists the SQLite driver in `bundleDependencies`.
 */
function unlinkGlobalPackage() {
  const modules = process.platform === 'win32' ? 'node_modules' : 'lib/node_modules';
  const path = join(env.npm_config_global_prefix ?? '', modules, env.npm_package_name ?? '');
  if (!existsSync(path) || !lstatSync(path).isSymbolicLink()) return;
  if (realpathSync(path) !== realpathSync(ROOT)) return;
  unlinkSync(path);
  mkdirSync(path);
}

if (!existsSync(join(ROOT, 'node_modules/esbuild'))) installWhatTheBundleNeeds();
bundleCli();
if (env._PACOTE_NO_PREPARE_ && env.npm_config_global === 'true') unlinkGlobalPackage();
