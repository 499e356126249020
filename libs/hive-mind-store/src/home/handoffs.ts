// `hive-mind handoff --to` leaves a session's id here for a tool's next session in that project.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Project } from '@waggle/hive-mind-shim-core';
import {
  DAY_MS,
  readTextFile,
  removeFile,
  stableHash,
  writePrivateFile,
} from '@waggle/hive-mind-shim-core/internal';

const KEEP_MS = 7 * DAY_MS;

const pathOf = (dataDir: string, { key }: Project, tool: string): string =>
  join(dataDir, 'handoffs', stableHash(`${tool} ${key}`));

export const handOver = (dataDir: string, project: Project, tool: string, session: string): void =>
  writePrivateFile(pathOf(dataDir, project, tool), session);

/** The session that waits for a tool, and the function that says it has been given. */
export function handedTo(
  dataDir: string,
  project: Project,
  tool: string,
): { session?: string; taken(): void } | undefined {
  const path = pathOf(dataDir, project, tool);
  const stats = statSync(path, { throwIfNoEntry: false });
  return (
    stats && {
      session: Date.now() - stats.mtimeMs < KEEP_MS ? readTextFile(path) : undefined,
      taken: () => removeFile(path),
    }
  );
}
