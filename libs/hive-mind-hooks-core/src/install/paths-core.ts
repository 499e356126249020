import { join, resolve } from 'node:path';
import { fromHome } from '@waggle/hive-mind-shim-core/internal';
import type { Machine, ToolPaths } from './tool.js';

/** Colons cannot be in a Windows file name. */
export const backupPathFor = (configPath: string, isoTimestamp: string): string =>
  `${configPath}.hive-mind-backup.${isoTimestamp.replace(/[:.]/g, '-')}`;

/** Trims a `--cli-path`, and refuses what no Windows command line could quote. */
export function normalizeCliPath(input: string | undefined): string | undefined {
  const path = input?.trim();
  if (path && /["\r\n]/.test(path))
    throw new Error(`--cli-path cannot hold a double quote or a line break: ${path}`);
  return path || undefined;
}

/** The usual layout: a folder in the user's home, which a variable of the host's can move. */
export function hostPaths(
  { env, home }: Machine,
  layout: { folder: string; file: string; variable?: string },
): ToolPaths {
  const moved = layout.variable && env[layout.variable];
  const folder = moved ? resolve(fromHome(moved, () => home)) : join(home, layout.folder);
  return {
    home: folder,
    configPath: join(folder, layout.file),
    pointerPath: join(folder, 'hive-mind-install.json'),
  };
}
