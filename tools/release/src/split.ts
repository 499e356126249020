// Gives each public package a branch that holds its folder's history: `npm run release:split -- [--push REMOTE]`.
import { parseArgs } from 'node:util';
import { passGate } from './gate.js';
import { git, type Project, publicProjects, runScript } from './workspace.js';

function split({ name, root }: Project): string {
  const branch = `mirror/${name}`;
  const commit = git('subtree', 'split', '-q', `--prefix=${root}`, 'HEAD');
  if (git('rev-parse', `${commit}^{tree}`) !== git('rev-parse', `HEAD:${root}`))
    throw new Error(`The split of ${root} (${commit}) differs from that folder, so nothing was pushed.`);
  git('branch', '--force', branch, commit);
  console.log(`${commit.slice(0, 7)} ${branch}`);
  return branch;
}

await runScript(async () => {
  const { push: remote } = parseArgs({ options: { push: { type: 'string' } } }).values;
  if (remote === '') throw new Error("--push needs a remote's name or URL.");
  // The gate tests the files on disk, and a split takes the last commit.
  if (git('status', '--porcelain')) throw new Error('There are uncommitted changes. Commit or stash them.');
  await passGate();
  const branches = (await publicProjects()).map(split);
  if (remote) git('push', '--atomic', '--', remote, ...branches);
  console.log(remote ? `Pushed to ${remote}.` : 'Nothing was pushed. To push, add `-- --push <remote>`.');
});
