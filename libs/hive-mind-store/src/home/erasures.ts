// Each erasure is written down before it starts, in a file that goes only when its text is in no other.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isRecord, listFolder, readJsonFile, writePrivateFile } from '@waggle/hive-mind-shim-core/internal';
import { type Fingerprint, isFingerprint } from './fingerprint.js';

/** What to erase, in none of its own words. An empty one only has the files rewritten. */
export interface Erasure {
  uids?: readonly string[];
  /** The numbers that those frames had. */
  ids?: readonly number[];
  /** The names of session files. */
  sessions?: readonly string[];
  value?: Fingerprint;
  scrub?: boolean;
}

const folderIn = (dataDir: string): string => join(dataDir, 'erasing');

/** Gives the record's path. Each has its own, so that finishing one never strikes off a later one. */
export function recordErasure(dataDir: string, erasure: Erasure): string {
  const path = join(folderIn(dataDir), `${crypto.randomUUID()}.json`);
  writePrivateFile(path, JSON.stringify(erasure));
  return path;
}

/** The paths of the records. The last is where sync left its mark in format 1. */
export const unfinishedErasures = (dataDir: string): string[] => [
  ...listFolder(folderIn(dataDir))
    .filter((name) => name.endsWith('.json'))
    .map((name) => join(folderIn(dataDir), name)),
  ...[join(dataDir, 'sync', 'erase')].filter(existsSync),
];

export const isErasing = (dataDir: string): boolean => unfinishedErasures(dataDir).length > 0;

export function readErasure(path: string): Erasure {
  const saved = readJsonFile(path);
  if (!isRecord(saved)) return {};
  const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
  return {
    uids: listOf(saved.uids).filter((uid) => typeof uid === 'string'),
    ids: listOf(saved.ids).filter((id) => typeof id === 'number'),
    sessions: listOf(saved.sessions).filter((name) => typeof name === 'string'),
    value: isFingerprint(saved.value) ? saved.value : undefined,
    scrub: saved.scrub === true,
  };
}
