import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export type Command = [program: string, ...args: string[]];

/** For system programs only: a host is never taken from PATH. An ordinary user's PATH often lacks sbin. */
export function findProgram(name: string): string | undefined {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin', '/sbin'];
  return folders
    .filter(Boolean)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}

/** Returns the command's stdout, or throws with the end of what it printed. */
export function outputOf(command: Command, options: SpawnSyncOptions = {}): string {
  const [program, ...args] = command;
  const { status, error, stdout, stderr } = spawnSync(program, args, {
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: 900_000,
    maxBuffer: 64 * 1024 * 1024,
    ...options,
    encoding: 'utf8',
  });
  if (status === 0) return stdout.trim();
  throw new Error(`${command.join(' ')}: ${error?.message ?? (stderr || stdout).trim().slice(-1500)}`);
}
