import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import {
  isRecord,
  listFolder,
  readJsonFile,
  readTextFile,
  removeFile,
  safeJsonParse,
  unlessMissing,
  writePrivateFile,
} from '@waggle/hive-mind-shim-core/internal';
import { FORMAT_VERSION } from '@waggle/hive-mind-store';
import { INDEX_VERSION, sqliteBinaryPath } from '@waggle/hive-mind-store/internal';
import { launcherPath, runtimeFolder } from './hook-command.js';
import { posixLauncher, QUICK_FLAGS, QUICK_STAMP, windowsLauncher } from './launcher.js';
import { LOADER_SCRIPT, loaderFor } from './loader.js';
import type { Machine } from './tool.js';
import { removeIfEmpty, sha256 } from './user-file.js';

export const HOOK_SCRIPT = 'hook.cjs';

const buildOf = (code: Buffer): string => sha256(code).slice(0, 12);

/** What each file of a runtime was when it was staged. */
const CHECKSUMS_FILE = 'checksums.json';

function recordChecksums(folder: string): void {
  const files = listFolder(folder).filter((file) => /^launch|\.(cjs|node)$/.test(file));
  const sums = files.map((file) => [file, sha256(readFileSync(join(folder, file)))]);
  replaceIfChanged(join(folder, CHECKSUMS_FILE), Buffer.from(JSON.stringify(Object.fromEntries(sums))));
}

/** The first file of a runtime that is no longer what was staged. */
export function alteredFile(folder: string): string | undefined {
  const sums = safeJsonParse(readTextFile(join(folder, CHECKSUMS_FILE)) ?? '{}');
  if (!isRecord(sums)) return CHECKSUMS_FILE;
  return Object.keys(sums).find((file) => {
    const bytes = unlessMissing(() => readFileSync(join(folder, basename(file))));
    return !bytes || sha256(bytes) !== sums[file];
  });
}

function replaceIfChanged(path: string, bytes: Buffer, mode?: number): void {
  if (!unlessMissing(() => readFileSync(path))?.equals(bytes)) writePrivateFile(path, bytes, mode);
}

/** What a runtime can open. One without this file is from before there were two formats. */
const FORMAT_FILE = 'format';
const FORMAT = [FORMAT_VERSION, INDEX_VERSION];

/** The runtimes in a data folder that could not open a database in this release's format. */
export const outdatedRuntimes = (dataDir: string): string[] =>
  listFolder(join(dataDir, 'runtime')).filter((name) => {
    const folder = join(dataDir, 'runtime', name);
    if (!existsSync(join(folder, 'sqlite.node'))) return false;
    const staged = readTextFile(join(folder, FORMAT_FILE))?.split(' ').map(Number);
    return FORMAT.some((version, index) => !((staged?.[index] ?? 0) >= version));
  });

/** Whether any runtime is of the first release, which kept no commands. */
export const hasFirstRuntime = (dataDir: string): boolean =>
  outdatedRuntimes(dataDir).some((name) => !existsSync(join(dataDir, 'runtime', name, FORMAT_FILE)));

/** Has each hook make its code cache anew, for when it is about to run code that it has not run before. */
export function dropCodeCaches(dataDir: string): void {
  for (const folder of listFolder(join(dataDir, 'runtime')).map((name) => join(dataDir, 'runtime', name)))
    for (const file of listFolder(folder)) if (file.endsWith('.cache')) removeFile(join(folder, file));
}

/** Copies a bundle and SQLite into the data folder, so that they outlive the package that they came from. */
export function stageCode(folder: string, bundle: string, as: string): void {
  if (!existsSync(bundle))
    throw new Error(`${bundle} is missing. Reinstall the package, or in a clone run \`npm ci\`.`);
  for (const file of listFolder(folder)) if (/\.(tmp|cache)$/.test(file)) removeFile(join(folder, file));
  // Each file changes in one step, and what a file needs comes before it.
  replaceIfChanged(join(folder, 'sqlite.node'), readFileSync(sqliteBinaryPath()));
  for (const part of listFolder(dirname(bundle)).filter((file) => file.endsWith('.part.cjs')))
    replaceIfChanged(join(folder, part), readFileSync(join(dirname(bundle), part)));
  const code = readFileSync(bundle);
  replaceIfChanged(join(folder, as), code);
  if (as === HOOK_SCRIPT)
    replaceIfChanged(join(folder, LOADER_SCRIPT), Buffer.from(loaderFor(as, buildOf(code), code.length)));
  recordChecksums(folder);
  replaceIfChanged(join(folder, FORMAT_FILE), Buffer.from(FORMAT.join(' ')));
}

let takesQuickFlags: boolean | undefined;

function stampIfQuick(folder: string): void {
  takesQuickFlags ??= spawnSync(process.execPath, [...QUICK_FLAGS, '-e', '0'], { env: {} }).status === 0;
  const [path, time] = [join(folder, QUICK_STAMP), statSync(process.execPath).mtimeMs / 1000 + 1];
  if (!takesQuickFlags) return removeFile(path);
  writePrivateFile(path, '');
  utimesSync(path, time, time);
}

/** Stages a bundle, with the launcher that a host runs. */
export function stageRuntime(
  name: string,
  { bundle, as, args = [] }: { bundle: string; as: string; args?: readonly string[] },
  machine: Machine,
): void {
  const folder = runtimeFolder(name, machine);
  const launch = {
    script: join(folder, as === HOOK_SCRIPT ? LOADER_SCRIPT : as),
    args,
  };
  const launcher =
    machine.platform === 'win32' ? windowsLauncher(launch, machine) : posixLauncher(launch, machine);
  stageCode(folder, bundle, as);
  if (as === HOOK_SCRIPT && machine.platform !== 'win32') stampIfQuick(folder);
  replaceIfChanged(launcherPath(name, machine), Buffer.from(launcher), 0o700);
  recordChecksums(folder);
}

// Several profiles of one host share a runtime, so it keeps a list of their pointers.
const usersPath = (folder: string): string => join(folder, 'installs.json');

function otherUsers(folder: string, pointerPath: string): string[] {
  const paths = [readJsonFile(usersPath(folder))].flat();
  return paths.filter(
    (path): path is string => typeof path === 'string' && path !== pointerPath && existsSync(path),
  );
}

/** The pointers of the other installs that use a data folder, whatever their tool. */
export const otherPointers = (dataDir: string, pointerPath: string): string[] =>
  listFolder(join(dataDir, 'runtime')).flatMap((name) =>
    otherUsers(join(dataDir, 'runtime', name), pointerPath),
  );

export function retainRuntime(folder: string, pointerPath: string): void {
  writePrivateFile(usersPath(folder), JSON.stringify([...otherUsers(folder, pointerPath), pointerPath]));
}

/** Removes a tool's runtime unless another profile uses it, and the staged CLI after the last tool. */
export function releaseRuntime(folder: string, name: string, pointerPath: string): void {
  const runtimes = dirname(folder);
  // The path comes from a file that anyone can edit.
  if (basename(folder) !== name || basename(runtimes) !== 'runtime') return;
  if (otherUsers(folder, pointerPath).length > 0) return;
  rmSync(folder, { recursive: true, force: true });
  if (listFolder(runtimes).every((entry) => entry === 'cli'))
    rmSync(join(runtimes, 'cli'), { recursive: true, force: true });
  removeIfEmpty(runtimes);
}
