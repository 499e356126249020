import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { writePrivateFile } from '@waggle/hive-mind-shim-core/internal';

export const CLI_SCRIPT = 'hive-mind.cjs';

/** Where `hive-mind install` keeps a copy of itself, for detached jobs and the MCP server. */
export const stagedCliPath = (dataDir: string): string => join(dataDir, 'runtime', 'cli', CLI_SCRIPT);

/** True at most once in each interval, across processes. */
export function isDue(dataDir: string, name: string, intervalMs: number): boolean {
  const stamp = join(dataDir, 'jobs', `${name}.stamp`);
  const age = Date.now() - (statSync(stamp, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  if (Math.abs(age) < intervalMs) return false;
  writePrivateFile(stamp, '');
  return true;
}

const PASSED_ON = /^(HOME|USERPROFILE|SYSTEMROOT|TMPDIR|TEMP|HIVE_MIND_CA_CERTS|NODE_EXTRA_CA_CERTS)$/i;

/** For a job that needs none of the host's keys. */
export const withoutKeys = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(env).filter(([name]) => PASSED_ON.test(name)));

/** Starts `hive-mind <args>` detached and returns at once. It does nothing where only a tool package is installed. */
export async function startJob(
  dataDir: string,
  args: string[],
  env: NodeJS.ProcessEnv,
  cliFolder?: string,
): Promise<void> {
  const cli = cliFolder ? join(cliFolder, CLI_SCRIPT) : stagedCliPath(dataDir);
  if (!existsSync(cli)) return;
  const { spawn } = await import('node:child_process');
  spawn(process.execPath, [cli, ...args], {
    cwd: dataDir,
    // The launcher sets the certificates aside, because loading them triples Node's start.
    env: {
      ...env,
      HIVE_MIND_DATA_DIR: dataDir,
      NODE_EXTRA_CA_CERTS: env.HIVE_MIND_CA_CERTS || env.NODE_EXTRA_CA_CERTS,
    },
    // A job that held the hook's pipes would keep the host waiting.
    stdio: 'ignore',
    detached: true,
    windowsHide: true,
  })
    .on('error', () => undefined)
    .unref();
}
