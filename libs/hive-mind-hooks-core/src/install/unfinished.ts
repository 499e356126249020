// The pointer lies in a folder that the install may have to make, so it cannot record that step, nor the last of an
// uninstall. While either runs, a note in the data folder lists those folders, and lets the next run finish the job.
import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import { readJsonFile, removeFile, stableHash, writePrivateFile } from '@waggle/hive-mind-shim-core/internal';
import { readPointer } from './install-core.js';
import { otherPointers } from './staging.js';
import type { HookTool, Machine } from './tool.js';

const notePath = (tool: HookTool, machine: Machine): string =>
  join(machine.dataDir, `unfinished-${tool.name}-${stableHash(tool.paths(machine).pointerPath)}.json`);

export const isUnfinished = (tool: HookTool, machine: Machine): boolean =>
  existsSync(notePath(tool, machine));

/** The given folders and those of a run that was killed, deepest first. */
export function withUnfinishedFolders(
  tool: HookTool,
  machine: Machine,
  folders: readonly string[],
): string[] {
  const noted = isUnfinished(tool, machine) ? readJsonFile(notePath(tool, machine)) : [];
  const all = [...folders, ...[noted].flat().filter((folder) => typeof folder === 'string')];
  return [...new Set(all)].sort((a, b) => b.length - a.length);
}

/** Writes the note, and gives the function that removes it. */
export function noteUnfinished(tool: HookTool, machine: Machine, folders: readonly string[]): () => void {
  const path = notePath(tool, machine);
  writePrivateFile(path, JSON.stringify(folders));
  return () => removeFile(path);
}

/** Folders above these files that another tool's install made, such as `.config`. Whichever goes last removes them. */
export async function sharedFolders(
  tool: HookTool,
  machine: Machine,
  files: readonly string[],
): Promise<string[]> {
  try {
    const paths = otherPointers(machine.dataDir, tool.paths(machine).pointerPath);
    const pointers = await Promise.all(paths.map((path) => readPointer(path).catch(() => undefined)));
    return pointers
      .flatMap((pointer) => pointer?.created_folders ?? [])
      .filter((folder) => files.some((file) => file.startsWith(folder + sep)));
  } catch {
    // Staging tells of a data folder that cannot be used.
    return [];
  }
}
