// Runs Nx targets on what differs from NX_BASE, or on everything: `node targets.mjs test [nx flags]`.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { makeReady, ROOT } from './workspace.mjs';

makeReady();

const require = createRequire(import.meta.url);
const nx = join(dirname(require.resolve('nx/package.json')), require('nx/package.json').bin.nx);
const [target = 'test', ...flags] = process.argv.slice(2);

/** With no base, an unknown one or no change since it, `nx affected` would run nothing and pass. */
function hasAffectedProjects() {
  if (!process.env.NX_BASE) return false;
  const args = [nx, 'show', 'projects', '--affected', `--withTarget=${target}`, '--json'];
  const { status, stdout } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });
  return status === 0 && /^\[".*\]$/m.test(stdout);
}

const command = hasAffectedProjects() ? 'affected' : 'run-many';
const args = [nx, command, `--targets=${target}`, '--outputStyle=static', ...flags];
process.exit(spawnSync(process.execPath, args, { cwd: ROOT, stdio: 'inherit' }).status ?? 1);
