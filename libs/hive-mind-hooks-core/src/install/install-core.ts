import {
  errorMessage,
  isRecord,
  readTextFile,
  removeFile,
  safeJsonParse,
} from '@waggle/hive-mind-shim-core/internal';
import { backupPathFor } from './paths-core.js';
import { followLinks, readUserFile, writeUserFile } from './user-file.js';

/** What an install did to one file. */
export interface FileRecord {
  config_path: string;
  /** Null when we created the file. */
  settings_backup: string | null;
  created_by_us: boolean;
  /** SHA-256 of the bytes before the first install, to tell a damaged backup. */
  original_sha256?: string | null;
  /** SHA-256 of the states in which only we have changed the file. Empty once anyone else has. */
  written_sha256?: string[];
}

/** The record of an install, kept in the host's folder. */
export interface InstallPointer extends FileRecord {
  version: string;
  installed_at: string;
  /** The staged runtime's folder. */
  hooks_dir: string | null;
  installed_hooks: readonly string[];
  cli_path: string | null;
  hook_timeout?: number;
  /** Folders that the install made, deepest first. */
  created_folders?: string[];
  /** The files besides the config that the install edited or made. */
  other_files?: FileRecord[];
  extra?: Record<string, unknown>;
}

export const POINTER_VERSION = '1';

export async function backupByteIdentical(
  configPath: string,
  isoTimestamp: string,
): Promise<{ backupPath: string | null; preExisted: boolean }> {
  const bytes = readUserFile(configPath);
  if (!bytes) return { backupPath: null, preExisted: false };
  const backupPath = backupPathFor(configPath, isoTimestamp);
  writeUserFile(backupPath, bytes);
  return { backupPath, preExisted: true };
}

export async function writePointer(pointerPath: string, pointer: InstallPointer): Promise<void> {
  writeUserFile(pointerPath, `${JSON.stringify(pointer, null, 2)}\n`);
}

const isFileRecord = (value: unknown): boolean =>
  isRecord(value) &&
  typeof value.config_path === 'string' &&
  typeof value.created_by_us === 'boolean' &&
  (value.settings_backup === null || typeof value.settings_backup === 'string');

/** Throws if the pointer is absent or malformed. */
export async function readPointer(pointerPath: string): Promise<InstallPointer> {
  const text = readTextFile(pointerPath);
  if (text === undefined) throw new Error(`${pointerPath} does not exist.`);
  const pointer = safeJsonParse(text);
  const isWhole =
    isRecord(pointer) && typeof pointer.version === 'string' && Array.isArray(pointer.installed_hooks);
  if (!isWhole || ![pointer, ...[pointer.other_files ?? []].flat()].every(isFileRecord)) {
    throw new Error(`${pointerPath} is malformed.`);
  }
  return pointer as unknown as InstallPointer;
}

/** Puts back the bytes from before the install, or removes the file that it made. It overwrites any later edit. */
export async function restoreFromBackup({
  configPath,
  pointer,
  cleanupBackup = true,
}: {
  configPath: string;
  pointer: FileRecord;
  cleanupBackup?: boolean;
}): Promise<{ restoredFrom: string | null; createdRemoved: boolean; backupRemoved: boolean }> {
  if (pointer.created_by_us) {
    removeFile(followLinks(configPath));
    return { restoredFrom: null, createdRemoved: true, backupRemoved: false };
  }
  const backup = pointer.settings_backup;
  const original = backup === null ? undefined : readUserFile(backup);
  if (backup === null || !original) throw new Error(`The backup of ${configPath} is missing.`);
  try {
    writeUserFile(configPath, original);
    if (!readUserFile(configPath)?.equals(original)) throw new Error('it reads back differently');
  } catch (error) {
    throw new Error(
      `${configPath} was not restored (${errorMessage(error)}). Its backup stays at ${backup}.`,
      { cause: error },
    );
  }
  if (cleanupBackup) removeFile(backup);
  return { restoredFrom: backup, createdRemoved: false, backupRemoved: cleanupBackup };
}
