import { removeFile } from '@waggle/hive-mind-shim-core/internal';
import { backupByteIdentical, type FileRecord, restoreFromBackup } from './install-core.js';
import { backupPathFor } from './paths-core.js';
import type { HookEntry, ManagedFile } from './tool.js';
import {
  assertWritable,
  clearTemporary,
  followLinks,
  readUserFile,
  sha256,
  withText,
  writeUserFile,
} from './user-file.js';

export interface PlannedEdit {
  path: string;
  change: 'created' | 'updated' | 'unchanged';
  /** Holds whether or not `apply` has run, so it is safe to save first. */
  record: FileRecord;
  apply(): Promise<void>;
}

function assertStill(path: string, expected: Buffer | undefined): void {
  const now = readUserFile(path);
  if (now && expected ? !now.equals(expected) : now !== expected) {
    throw new Error(`${path} was changed by another program just now. It was left untouched; try again.`);
  }
}

/** Works out an install's edit of one file, and writes nothing. */
export function planEdit(
  { path, codec }: ManagedFile,
  entries: readonly HookEntry[],
  earlier: FileRecord | undefined,
  now: string,
): PlannedEdit {
  const bytes = readUserFile(path);
  const { hadOurs, edited } = withText(path, bytes, (text, bom) => ({
    hadOurs: codec.isRegistered(text),
    edited: bom + codec.register(text, entries),
  }));
  const [before, after] = [bytes ? sha256(bytes) : null, sha256(edited)];
  if (before !== after) assertWritable(path);

  // With nothing of ours in it the file is wholly the user's, whatever an earlier record says.
  const upgrading = hadOurs ? earlier : undefined;
  const onlyOurEdits = !hadOurs || (before !== null && upgrading?.written_sha256?.includes(before));
  const record: FileRecord = {
    config_path: path,
    settings_backup: upgrading ? upgrading.settings_backup : bytes ? backupPathFor(path, now) : null,
    created_by_us: upgrading ? upgrading.created_by_us : !bytes,
    original_sha256: upgrading ? upgrading.original_sha256 : before,
    written_sha256: onlyOurEdits ? [...new Set([hadOurs ? (before ?? after) : after, after])] : [],
  };
  return {
    path,
    change: !bytes ? 'created' : before === after ? 'unchanged' : 'updated',
    record,
    async apply() {
      clearTemporary(path);
      if (!upgrading) await backupByteIdentical(path, now);
      assertStill(path, bytes);
      if (before !== after) writeUserFile(path, edited);
    },
  };
}

export function discardBackup({ settings_backup: backup }: FileRecord): void {
  if (backup === null) return;
  clearTemporary(backup);
  removeFile(backup);
}

export interface Reverted {
  path: string;
  change: 'restored' | 'removed' | 'entries-removed' | 'unchanged';
  before: string;
  after: string;
}

/** The original bytes if nobody but us has changed the file since; otherwise only our entries go. */
export async function revertEdit(
  { path, codec }: ManagedFile,
  record: FileRecord | undefined,
): Promise<Reverted> {
  clearTemporary(path);
  const bytes = readUserFile(path);
  const backup = record?.settings_backup ? readUserFile(record.settings_backup) : undefined;
  const original = backup && sha256(backup) === record?.original_sha256 ? backup : undefined;
  const originalText = withText(path, original, (text) => text);
  const before = withText(path, bytes, (text) => text);

  if (bytes && record?.written_sha256?.includes(sha256(bytes)) && (original || record.created_by_us)) {
    assertWritable(path);
    await restoreFromBackup({ configPath: path, pointer: record });
    return { path, change: original ? 'restored' : 'removed', before, after: originalText };
  }

  // A backup that was made after the pointer was lost holds our entries, and the lists that we made for them.
  const withoutOurs = (text: string, earlier: string): string =>
    codec.isRegistered(text) ? codec.unregister(text, earlier) : text;
  const { after, bom } = withText(path, bytes, (text, mark) => ({
    after: withoutOurs(text, withoutOurs(originalText, '')),
    bom: mark,
  }));
  let change: Reverted['change'] = 'unchanged';
  if (after !== before) {
    assertWritable(path);
    assertStill(path, bytes);
    // Nothing is left of a file that was empty or absent before, so it becomes that again.
    change = after === '' && !original ? 'removed' : 'entries-removed';
    if (change === 'removed') removeFile(followLinks(path));
    else writeUserFile(path, after === '' && original ? original : bom + after);
  }
  if (record) discardBackup(record);
  return { path, change, before, after };
}
