import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { basename, join, resolve } from 'node:path';

/** Outside the workspace, so that clones share it and no host can resolve our dependencies. */
function cacheFolder(): string {
  const chosen = process.env.HIVE_MIND_HOSTS_DIR;
  const { uid } = userInfo();
  const folder = resolve(chosen || join(tmpdir(), `hive-mind-hosts-${uid}`));
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  // Anyone can make a folder in the temp directory, and we run what this one holds.
  if (!chosen && statSync(folder).uid !== uid) {
    throw new Error(`${folder} belongs to another user. Set HIVE_MIND_HOSTS_DIR to a folder of your own.`);
  }
  return realpathSync(folder);
}

/**
 * Returns the entry's folder, filling it first if `proof`, a file in it, is missing. The entry is a link
 * that is made last, so an interrupted install is never used and two runs at once do not mix their files.
 */
export function cached(name: string, proof: string, fill: (folder: string) => void): string {
  const entry = join(cacheFolder(), name);
  const ready = (): boolean => existsSync(join(entry, proof));
  if (ready()) return entry;
  rmSync(entry, { force: true });
  console.log(`Installing ${entry}`);
  const folder = mkdtempSync(join(cacheFolder(), `.${name}-`));
  try {
    fill(folder);
    symlinkSync(basename(folder), entry);
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    if (!ready()) throw error;
  }
  return entry;
}
