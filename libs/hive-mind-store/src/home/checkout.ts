// What git's own files say of a checkout. No git process runs.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Checkout } from '@waggle/hive-mind-shim-core';
import { commonGitFolder, ownGitFolder, readLine, realPath } from './project.js';

export function checkoutOf(cwd: string | undefined): Checkout {
  for (
    let folder = cwd && realPath(cwd);
    folder;
    folder = dirname(folder) === folder ? undefined : dirname(folder)
  ) {
    const git = ownGitFolder(folder);
    if (!git) continue;
    // A repository that keeps its references in a table has ".invalid" here.
    const branch = /^ref: refs\/heads\/(?!\.invalid)(.+)/.exec(readLine(join(git, 'HEAD')) ?? '')?.[1];
    return {
      branch,
      worktree: git !== join(folder, '.git') && existsSync(join(git, 'commondir')) ? folder : undefined,
    };
  }
  return {};
}

export const hasBranch = (git: string, branch: string): boolean =>
  existsSync(join(git, 'refs', 'heads', branch)) ||
  `${readLine(join(git, 'packed-refs'))}\n`.includes(` refs/heads/${branch}\n`);

/** Whether a clone is known to have no such branch. */
export function lacksBranch(root: string, branch: string): boolean {
  const git = commonGitFolder(root);
  return git !== undefined && !existsSync(join(git, 'reftable')) && !hasBranch(git, branch);
}

export const otherBranch = (branch: string | undefined, checkout?: Checkout): string | undefined =>
  branch && checkout?.branch && branch !== checkout.branch ? `On another branch, ${branch}` : undefined;
