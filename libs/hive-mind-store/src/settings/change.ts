import { realpathSync } from 'node:fs';
import { type Project, unlessMissing, writePrivateFile } from '@waggle/hive-mind-shim-core';
import { isSameProject, readSettingsFile, settingsPath } from './load.js';

/** Sets one key of the data folder's settings and keeps the others, known or not. Undefined removes it. */
export function writeSetting(dataDir: string, key: string, value: unknown): void {
  const path = settingsPath(dataDir);
  const values = { ...readSettingsFile(path), [key]: value };
  writePrivateFile(unlessMissing(() => realpathSync(path)) ?? path, `${JSON.stringify(values, null, 2)}\n`);
}

export function setProjectPaused(dataDir: string, project: Project, paused: boolean): void {
  const { key, root, fingerprint } = project;
  const entries = [readSettingsFile(settingsPath(dataDir)).pausedProjects ?? []].flat();
  const others = entries.filter((entry) => !isSameProject(entry, project));
  writeSetting(dataDir, 'pausedProjects', paused ? [...others, { key, root, fingerprint }] : others);
}
