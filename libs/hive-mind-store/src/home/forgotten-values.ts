// The values that `forget --matching` has erased. They are beside the database, so that the spool can ask too.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { readJsonFile, writePrivateFile } from '@waggle/hive-mind-shim-core/internal';
import { findValue, type Fingerprint, isFingerprint } from './fingerprint.js';
import { textAndLabelsOf, withoutValue, type Worded } from './frame-text.js';

const pathIn = (dataDir: string): string => join(dataDir, 'forgotten-values.json');

let last: { version: string; fingerprints: Fingerprint[] } | undefined;

/** An import asks for each frame, and a server must see what another process has added. */
function forgottenValues(dataDir: string): Fingerprint[] {
  const path = pathIn(dataDir);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return [];
  const version = `${path} ${stats.size} ${stats.mtimeMs}`;
  if (last?.version !== version) {
    const listed = readJsonFile(path);
    last = { version, fingerprints: Array.isArray(listed) ? listed.filter(isFingerprint) : [] };
  }
  return last.fingerprints;
}

/** The fingerprint that a value already has. */
export const knownFingerprint = (dataDir: string, value: string): Fingerprint | undefined =>
  forgottenValues(dataDir).find((fingerprint) => findValue(value, fingerprint) === value);

/** Call it under the lock of erasures. */
export function addForgottenValue(dataDir: string, fingerprint: Fingerprint): void {
  const others = forgottenValues(dataDir).filter(({ sha256 }) => sha256 !== fingerprint.sha256);
  // The longest go first, since one value can hold another.
  const all = [...others, fingerprint].sort((a, b) => b.length - a.length);
  writePrivateFile(pathIn(dataDir), JSON.stringify(all));
}

/** Gives the very same frame if it holds none. */
export const withoutForgottenValues = <F extends Worded>(dataDir: string, frame: F): F =>
  forgottenValues(dataDir).reduce((rest, fingerprint) => {
    const value = findValue(textAndLabelsOf(rest), fingerprint);
    return value === undefined ? rest : withoutValue(rest, value);
  }, frame);
