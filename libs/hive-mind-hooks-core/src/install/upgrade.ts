import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { errorMessage } from '@waggle/hive-mind-shim-core/internal';
import { checkStore, databasePath } from '@waggle/hive-mind-store/internal';
import { CLI_SCRIPT } from '../runtime/jobs.js';
import { runtimeFolder } from './hook-command.js';
import { underInstallLock } from './install.js';
import { hasFirstRuntime, HOOK_SCRIPT, outdatedRuntimes, stageCode } from './staging.js';
import type { HookTool, Machine } from './tool.js';

const KEEPS_COMMANDS =
  'turns now also keep the commands that they ran, redacted. `hive-mind config set captureCommands false` stops that';

/**
 * Brings a data folder's runtimes, and then its database, up to this release. In that order a hook that runs in
 * between only spools. No host's file and no launcher changes. Gives what the user should be told.
 */
export async function upgradeDataFolder(
  tools: readonly HookTool[],
  cliBundle: string,
  machine: Machine,
): Promise<string[]> {
  const { dataDir } = machine;
  const bundleOf = (name: string): string | undefined => {
    const runtime = tools.find((tool) => tool.name === name)?.runtime;
    const bundle = name === 'cli' ? cliBundle : runtime && fileURLToPath(runtime);
    return bundle && existsSync(bundle) ? bundle : undefined;
  };
  if (!outdatedRuntimes(dataDir).some(bundleOf)) return [];
  async function upgrade(): Promise<string[]> {
    // The staged command has no hooks to stage, so it must not be the first that can migrate.
    const names = outdatedRuntimes(dataDir).sort((a, b) => Number(a === 'cli') - Number(b === 'cli'));
    const news = hasFirstRuntime(dataDir) ? [KEEPS_COMMANDS] : [];
    for (const name of names) {
      const bundle = bundleOf(name);
      if (bundle) stageCode(runtimeFolder(name, machine), bundle, name === 'cli' ? CLI_SCRIPT : HOOK_SCRIPT);
    }
    const problem = existsSync(databasePath(dataDir)) ? checkStore(dataDir) : undefined;
    return [
      ...(problem ? [problem] : []),
      ...news,
      ...outdatedRuntimes(dataDir).map(
        (name) => `${name}'s turns wait in the spool until its own package is upgraded and installed`,
      ),
    ];
  }
  const failed = async (cause: unknown): Promise<string[]> => [
    `the installed hooks could not be upgraded (${errorMessage(cause)}). Run \`hive-mind install\``,
  ];
  return underInstallLock(machine, upgrade, failed).catch(failed);
}
