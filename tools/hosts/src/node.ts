import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { cached } from './cache.js';
import { findProgram, outputOf } from './programs.js';

/** The path of a `node` program, for the hosts that need a newer one than the workspace does. */
export const NODE_SETTING = 'HIVE_MIND_HOSTS_NODE';

/** The setting, else the running Node if it is that release line, else conda-forge's build. */
export function findNode(version: string): string | undefined {
  const chosen = process.env[NODE_SETTING];
  if (chosen && !existsSync(chosen))
    throw new Error(`${NODE_SETTING} names ${chosen}, which does not exist.`);
  if (chosen) return resolve(chosen);
  if (process.versions.node.startsWith(`${version}.`)) return process.execPath;

  const micromamba = findProgram('micromamba');
  if (!micromamba) return undefined;
  const node = join('env', 'bin', 'node');
  const entry = cached(`node-${version}`, node, (folder) => {
    const channel = ['--override-channels', '-c', 'conda-forge'];
    outputOf([micromamba, 'create', '-y', '-p', join(folder, 'env'), ...channel, `nodejs=${version}`]);
  });
  return join(entry, node);
}
