import { filesIn, firstThere, hostFolder, type OwnFiles } from '@waggle/hive-mind-hooks-core/runtime';

export function ownFiles(root: string | undefined, env: NodeJS.ProcessEnv): OwnFiles {
  const home = hostFolder(env, '.codex', env.CODEX_HOME);
  return {
    rules: {
      user: firstThere(filesIn(home, 'AGENTS.override.md', 'AGENTS.md')),
      project: firstThere(filesIn(root, 'AGENTS.override.md', 'AGENTS.md')),
    },
    memory: () => ({ user: filesIn(home, 'memories/memory_summary.md', 'memories/MEMORY.md'), project: [] }),
  };
}
