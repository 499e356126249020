import { execFileSync } from 'node:child_process';
import { createProjectGraphAsync, workspaceRoot } from '@nx/devkit';

export interface Project {
  name: string;
  root: string;
}

export const git = (...args: string[]): string =>
  execFileSync('git', args, { cwd: workspaceRoot, encoding: 'utf8', stdio: 'pipe' }).trim();

/** Nx tags every package that is not private, and `release.projects` in nx.json names the same tag. */
export async function publicProjects(): Promise<Project[]> {
  const { nodes } = await createProjectGraphAsync();
  return Object.values(nodes)
    .filter(({ data }) => data.tags?.includes('npm:public'))
    .map(({ name, data }) => ({ name, root: data.root }));
}

/** Runs a script's work, and turns an error into its message and exit 1. */
export async function runScript(work: () => Promise<void>): Promise<never> {
  try {
    await work();
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exit(1);
  }
  process.exit(0);
}
