// A turn that is killed, or stopped where its host has no event, is known only by the mark that its prompt left.
import type * as ChildProcess from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Project } from '@waggle/hive-mind-shim-core';
import {
  DAY_MS,
  isRecord,
  listFolder,
  pickStringFromObject,
  readJsonFile,
  removeFile,
  stableHash,
  unlessMissing,
  writePrivateFile,
} from '@waggle/hive-mind-shim-core/internal';
import { hostProcess, type HostProcess, isAlive } from './host-process.js';
import { launcherArgv } from './launch.js';

export interface OpenTurn {
  tool: string;
  /** Its project's, by which `forget --project` finds it. */
  key: string;
  /** The ids and paths of its prompt's event, and none of its text. */
  payload: Record<string, unknown>;
  host?: HostProcess;
  at: number;
  /** When it was last found still running. */
  readAt?: number;
}

const ID_OR_PATH = /_id$|Id$|transcript|^cwd$|^workspace_roots$/;
const MAX_RECOVERED = 3;
const REREAD_MS = { unwanted: 60_000, unchanged: 600_000 };
const FILE_TIME_LAG_MS = 50;
const KEEP_MS = 30 * DAY_MS;
/** Within the deadline of the hook that waits. */
const WAIT_MS = 1000;
const PASSED_ON = /^(HOME|PATH|USERPROFILE|SystemRoot|ComSpec|ProgramFiles|HIVE_MIND_\w+)$/i;

const folderOf = (dataDir: string): string => join(dataDir, 'open');
const prefixOf = ({ key }: Project): string => stableHash(key).slice(-12);

export const markPath = (dataDir: string, project: Project, tool: string, session: string | null): string =>
  join(folderOf(dataDir), `${prefixOf(project)}.${stableHash(`${tool} ${session}`)}.json`);

export function readMark(path: string): OpenTurn | undefined {
  const mark = readJsonFile(path);
  return isRecord(mark) && isRecord(mark.payload) && /^[\w-]+$/.test(String(mark.tool))
    ? (mark as unknown as OpenTurn)
    : undefined;
}

export const writeMark = (path: string, mark: OpenTurn): void => writePrivateFile(path, JSON.stringify(mark));

export async function markOpen(path: string, tool: string, { key }: Project, event: unknown): Promise<void> {
  const fields = Object.entries(isRecord(event) ? event : {}).filter(([name]) => ID_OR_PATH.test(name));
  writeMark(path, { tool, key, payload: Object.fromEntries(fields), host: hostProcess(), at: Date.now() });
}

/** Whether a turn is worth reading, or reading again: each read costs as much as a hook. */
function isDue({ host, payload, at, readAt }: OpenTurn, wanted: boolean): boolean {
  const age = Math.abs(Date.now() - (readAt ?? at));
  if (age > REREAD_MS.unchanged || isAlive(host) === false) return true;
  const path = pickStringFromObject(payload, 'transcript_path');
  const written = path ? unlessMissing(() => statSync(path, { throwIfNoEntry: false }))?.mtimeMs : undefined;
  // A file's time can lag behind the clock by a tick.
  if (readAt !== undefined && (written ?? Infinity) < readAt - FILE_TIME_LAG_MS) return false;
  return wanted || age > REREAD_MS.unwanted || (readAt === undefined && written !== undefined);
}

/** Resolves to false if it has not ended in time. */
async function recover(
  spawn: typeof ChildProcess.spawn,
  { tool, payload }: OpenTurn,
  dataDir: string,
  env: NodeJS.ProcessEnv,
): Promise<boolean> {
  const [program, ...args] = launcherArgv(tool, {
    dataDir: env.HIVE_MIND_DATA_DIR ?? dataDir,
    platform: process.platform,
  });
  const child = spawn(program, [...args, 'recover'], {
    // The variables of this hook's host would mislead the other's adapter.
    env: Object.fromEntries(Object.entries(env).filter(([name]) => PASSED_ON.test(name))),
    stdio: ['pipe', 'ignore', 'ignore'],
    windowsHide: true,
  });
  child.stdin.on('error', () => undefined).end(JSON.stringify(payload));
  let timer: NodeJS.Timeout | undefined;
  const hasEnded = await new Promise<boolean>((resolve) => {
    timer = setTimeout(resolve, WAIT_MS, false);
    for (const event of ['error', 'exit']) child.on(event, () => resolve(true));
  });
  clearTimeout(timer);
  // One that is late still saves what it finds, for the next hook.
  child.unref();
  return hasEnded;
}

/**
 * Has each of a project's open turns read by its own tool's runtime. One that was running a moment ago is left alone,
 * unless what it has done is `wanted` now. `except` is the caller's own mark. `meanwhile` is called while any is read.
 */
export async function recoverOpenTurns(
  { dataDir, project, env }: { dataDir: string; project: Project; env: NodeJS.ProcessEnv },
  { wanted = true, except, meanwhile }: { wanted?: boolean; except?: string; meanwhile?(): unknown } = {},
): Promise<void> {
  const paths = listFolder(folderOf(dataDir))
    .filter((name) => name.startsWith(prefixOf(project)) && name.endsWith('.json'))
    .map((name) => join(folderOf(dataDir), name));
  const due = paths.flatMap((path) => {
    const mark = path === except ? undefined : readMark(path);
    return mark && isDue(mark, wanted) ? { path, mark } : [];
  });
  const latest = due.sort((a, b) => b.mark.at - a.mark.at).slice(0, MAX_RECOVERED);
  if (latest.length === 0) return;
  const { spawn } = await import('node:child_process');
  await Promise.all([
    ...latest.map(async ({ path, mark }) => {
      if (!(await recover(spawn, mark, dataDir, env))) return;
      // Its tool has been uninstalled, say, and would be asked again by every hook.
      const after = readMark(path);
      if (after?.at === mark.at && after.readAt === mark.readAt) removeFile(path);
    }),
    meanwhile?.(),
  ]);
}

export function pruneMarks(dataDir: string): void {
  for (const path of listFolder(folderOf(dataDir)).map((name) => join(folderOf(dataDir), name)))
    if (path.endsWith('.json') && !(Date.now() - (readMark(path)?.at ?? 0) < KEEP_MS)) removeFile(path);
}
