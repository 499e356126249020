import { join, resolve } from 'node:path';
import type { Machine, ToolPaths } from '@waggle/hive-mind-hooks-core';
import { fromHome } from '@waggle/hive-mind-hooks-core';

/** The name of our plugin, and of our directory hook. */
export const ID = 'hive-mind';

export function paths({ env, home }: Pick<Machine, 'env' | 'home'>): ToolPaths {
  const given = (path: string | undefined, tilde: string): string | undefined =>
    path ? resolve(fromHome(path, () => tilde)) : undefined;
  const ownHome = given(env.OPENCLAW_HOME, home) ?? home;
  const profile =
    env.OPENCLAW_PROFILE && env.OPENCLAW_PROFILE !== 'default' ? `-${env.OPENCLAW_PROFILE}` : '';
  const state = given(env.OPENCLAW_STATE_DIR, ownHome) ?? join(ownHome, `.openclaw${profile}`);
  return {
    home: state,
    configPath: given(env.OPENCLAW_CONFIG_PATH, ownHome) ?? join(state, 'openclaw.json'),
    pointerPath: join(state, 'hive-mind-install.json'),
  };
}

export const databaseIn = (home: string, agent: string): string =>
  join(home, 'agents', agent, 'agent/openclaw-agent.sqlite');
