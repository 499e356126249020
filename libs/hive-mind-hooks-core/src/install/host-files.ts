import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pickValue } from '@waggle/hive-mind-shim-core/internal';
import { findOnPath } from './find-on-path.js';
import { parseJson } from './json-text.js';
import type { Check, Machine } from './tool.js';
import { readUserFile, withText } from './user-file.js';

/** Parses one of the host's files for a diagnosis. A missing file is '', and an error names the file. */
export const readHostFile = <T>(path: string, parse: (text: string, bom: string) => T): T =>
  withText(path, readUserFile(path), parse);

/** A failed check for each fault that was found, or one passed check. */
export function findings(
  name: string,
  faults: readonly (string | false | undefined)[],
  otherwise: string,
): Check[] {
  const failed = faults.flatMap((detail): Check[] => (detail ? [{ name, level: 'fail', detail }] : []));
  return failed.length > 0 ? failed : [{ name, level: 'ok', detail: otherwise }];
}

/** The findings on whether a host's settings let hooks run. */
export const settingsFindings = (faults: Parameters<typeof findings>[1]): Check[] =>
  findings('host settings', faults, 'nothing turns hooks off');

/** Fails for each of the host's JSON files in which a setting, named by its dotted path, turns hooks off. */
export function checkOffSwitch(paths: readonly string[], key: string, off: boolean): Check[] {
  const isOff = (path: string): boolean =>
    pickValue(
      readHostFile(path, (text) => parseJson(text, 'jsonc')),
      key,
    ) === off;
  const faults = paths.filter(isOff).map((path) => `hooks are disabled by "${key}" in ${path}`);
  return settingsFindings(faults);
}

/** Compares `<executable> --version` with the oldest release known to work. The host gets a throwaway home. */
export function checkHostVersion(executable: string, oldest: string, machine: Machine): Check {
  if (machine.runsHosts === false) return { name: 'version', level: 'ok', detail: 'not asked' };
  const [path] = findOnPath(executable, machine);
  if (!path)
    return {
      name: 'version',
      level: 'warn',
      detail: `${executable} is not on the PATH; hooks need ${oldest} or later`,
    };
  const home = mkdtempSync(join(tmpdir(), 'hive-mind-version-'));
  const isBatch = path.endsWith('.cmd');
  const { stdout } = spawnSync(isBatch ? `"${path}"` : path, ['--version'], {
    env: { PATH: machine.env.PATH, SystemRoot: machine.env.SystemRoot, HOME: home, USERPROFILE: home },
    shell: isBatch,
    encoding: 'utf8',
    timeout: 10_000,
  });
  rmSync(home, { recursive: true, force: true });
  const version = /\d+\.\d+\.\d+/.exec(stdout ?? '')?.[0];
  if (!version)
    return {
      name: 'version',
      level: 'warn',
      detail: `${path} did not tell its version; hooks need ${oldest} or later`,
    };
  return version.localeCompare(oldest, 'en', { numeric: true }) < 0
    ? {
        name: 'version',
        level: 'fail',
        detail: `${executable} ${version} is too old: ${oldest} is the oldest known to run these hooks. Upgrade it`,
      }
    : { name: 'version', level: 'ok', detail: `${executable} ${version}` };
}
