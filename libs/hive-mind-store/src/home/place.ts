import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, sep } from 'node:path';
import type { Project } from '@waggle/hive-mind-shim-core';
import { listFolder, readTextFile } from '@waggle/hive-mind-shim-core/internal';
import { hasBranch } from './checkout.js';
import { homeFolder } from './data-folder.js';
import { commonGitFolder, folderlessProject, identifyProject, normaliseRemote } from './project.js';

/** Where a hook or a command runs. */
export interface Place {
  dataDir: string;
  /** Undefined when no folder is open. */
  cwd?: string;
  project: Project;
  /** Other folders that the session has wandered into. What their settings forbid holds too. */
  visiting?: Pick<Place, 'cwd' | 'project'>[];
}

/** What a host says of where a turn took place. */
export interface Whereabouts {
  cwd?: string;
  /** Where the session began, for a host whose `cwd` follows the model's own `cd`. */
  opened?: string;
  /** Other folders that the turn went through. */
  passed?: string[];
  /** By these the repository is found when the folder has gone. */
  remote?: string;
  branch?: string;
}

const MAX_NEIGHBOURS = 500;
const USUAL_BRANCHES = ['main', 'master', 'develop', 'HEAD'];

/** Whether a clone still lists a folder among its worktrees, or has its branch and lent it its name. */
function hadWorktree(clone: string, gone: string, branch = 'HEAD'): boolean {
  const git = commonGitFolder(clone);
  if (!git) return false;
  const listed = listFolder(join(git, 'worktrees')).map((name) =>
    dirname(readTextFile(join(git, 'worktrees', name, 'gitdir'))?.trim() ?? ''),
  );
  if (listed.some((worktree) => (gone + sep).startsWith(worktree + sep))) return true;
  const isNamesake = gone.startsWith(clone) && /^[-_.]/.test(gone.slice(clone.length));
  return isNamesake && !USUAL_BRANCHES.includes(branch) && hasBranch(git, branch);
}

/** The repository of a folder that has been deleted. A worktree's clone most often lies beside it. */
function projectOfGone(gone: string, { remote, branch }: Whereabouts): Project | undefined {
  let parent = dirname(gone);
  while (!existsSync(parent) && parent !== dirname(parent)) parent = dirname(parent);
  const key = remote && normaliseRemote(remote, gone);
  const around = identifyProject(parent);
  if (key ? around.key === key : around.repository) return around;
  try {
    const clone = listFolder(parent)
      .slice(0, MAX_NEIGHBOURS)
      .map((name) => join(parent, name))
      .find((folder) => (key ? identifyProject(folder).key === key : hadWorktree(folder, gone, branch)));
    if (clone) return identifyProject(clone);
  } catch {
    // A folder that we may not read tells us nothing.
  }
  return key ? { key, repository: true } : undefined;
}

function projectAt(folder: string, where: Whereabouts): Project {
  const found = identifyProject(folder);
  const isThere = (found.repository || !where.remote) && existsSync(folder);
  return isThere ? found : (projectOfGone(folder, where) ?? found);
}

/** The project that a turn belongs to: that of the folder where its session began. */
export function placeOf(dataDir: string, tool: string, where: Whereabouts): Place {
  const { remote, opened = where.cwd, cwd = opened } = where;
  if (!cwd || !opened)
    return {
      dataDir,
      project: remote ? { key: normaliseRemote(remote, dataDir), repository: true } : folderlessProject(tool),
    };
  const project = projectAt(opened, where);
  const now = cwd === opened ? project : identifyProject(cwd);
  const visiting = where.passed?.map((folder) => ({ cwd: folder, project: identifyProject(folder) })) ?? [];
  if (now.key === project.key) return { dataDir, cwd, project, visiting };
  // Whoever starts in a plain folder, such as their home, and goes into a repository is working on that.
  if (!project.repository && now.repository) return { dataDir, cwd, project: now, visiting };
  return { dataDir, cwd: opened, project, visiting: [...visiting, { cwd, project: now }] };
}

/** The working folder, or the shell's word for it if it has been deleted. */
export function currentFolder(env = process.env): string {
  try {
    return process.cwd();
  } catch {
    return env.PWD && isAbsolute(env.PWD) ? env.PWD : homeFolder(env);
  }
}
