import { statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Project } from '@waggle/hive-mind-shim-core';
import { orNothing, readLine, realPath } from './project-files.js';
import { chosenName, parseGitConfig, remoteUrl } from './project-git.js';
import { addressOf, normaliseRemote } from './project-key.js';

export { normaliseRemote, readLine, realPath };

/** The inode and its birth time: a move keeps both, while a new folder on a reused inode has another birth. */
function fingerprintOf(folder: string): string | undefined {
  const stats = orNothing(() => statSync(folder, { bigint: true }));
  return stats?.birthtimeNs ? `${stats.ino}:${stats.birthtimeNs}` : undefined;
}

/** The git folder of the checkout whose top this is. */
export function ownGitFolder(folder: string): string | undefined {
  const dotGit = join(folder, '.git');
  const stats = orNothing(() => statSync(dotGit, { throwIfNoEntry: false }));
  if (!stats) return undefined;
  if (stats.isDirectory()) return dotGit;
  const linked = /^gitdir:\s*(.+)/.exec(readLine(dotGit) ?? '')?.[1];
  return linked && resolve(folder, linked);
}

/** The git folder that a checkout shares with its worktrees. */
export function commonGitFolder(folder: string): string | undefined {
  const gitFolder = ownGitFolder(folder);
  if (!gitFolder || gitFolder === join(folder, '.git')) return gitFolder;
  return realPath(resolve(gitFolder, readLine(join(gitFolder, 'commondir')) ?? '.'));
}

function keyOf(gitFolder: string, root: string): string {
  const settings = parseGitConfig(readLine(join(gitFolder, 'config')) ?? '');
  const [name, url] = [chosenName(settings), remoteUrl(settings)];
  return (name && addressOf(name)) || (url && normaliseRemote(url, root, gitFolder)) || root;
}

/** The git repository around a folder, with its subfolders and worktrees; else that folder. Runs no git. */
export function identifyProject(cwd: string): Project {
  const start = realPath(cwd);
  for (let folder = start; ; folder = dirname(folder)) {
    const gitFolder = commonGitFolder(folder);
    if (gitFolder) {
      const root = basename(gitFolder) === '.git' ? dirname(gitFolder) : folder;
      return { key: keyOf(gitFolder, root), root, fingerprint: fingerprintOf(gitFolder), repository: true };
    }
    if (dirname(folder) === folder) return { key: start, root: start, fingerprint: fingerprintOf(start) };
  }
}

const NO_FOLDER = ':no-folder';

/** Where a tool's turns go when it has no folder open. */
export const folderlessProject = (tool: string): Project => ({ key: tool + NO_FOLDER });

export const isFolderless = (key: string): boolean => key.endsWith(NO_FOLDER);
