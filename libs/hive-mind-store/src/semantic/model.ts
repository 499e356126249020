// Where the model lies in the data folder, and whether search by meaning is on.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isRecord, readJsonFile } from '@waggle/hive-mind-shim-core/internal';
import { type ModelFile, openModelFile } from '../db/model-file.js';

/** What `enable` recorded. */
export interface ModelRecord {
  /** A name on Hugging Face, or a folder. */
  source: string;
  bytes: number;
  checksum: string;
}

export const semanticFolder = (dataDir: string): string => join(dataDir, 'semantic');
export const modelPath = (dataDir: string): string => join(semanticFolder(dataDir), 'model.db');
export const recordPath = (dataDir: string): string => join(semanticFolder(dataDir), 'model.json');
/** A hook has no time for the checksum, so whoever finds it wrong leaves this file. */
export const damageMarkPath = (dataDir: string): string => join(semanticFolder(dataDir), 'damaged');

export const isSemanticOn = (dataDir: string): boolean => existsSync(recordPath(dataDir));

export function readModelRecord(dataDir: string): ModelRecord | undefined {
  const record = readJsonFile(recordPath(dataDir));
  const { source, bytes, checksum } = isRecord(record) ? record : {};
  return typeof source === 'string' && typeof bytes === 'number' && typeof checksum === 'string'
    ? { source, bytes, checksum }
    : undefined;
}

// The driver frees a closed connection only at garbage collection, so a server keeps this one.
let held: { key: string; model: ModelFile } | undefined;

/** Undefined where it is off, or is known to be missing or damaged. Other damage throws, now or at its use. */
export function currentModel(dataDir: string): ModelFile | undefined {
  if (!isSemanticOn(dataDir) || existsSync(damageMarkPath(dataDir))) return undefined;
  const path = modelPath(dataDir);
  const file = statSync(path, { throwIfNoEntry: false });
  if (!file || file.size !== readModelRecord(dataDir)?.bytes) return undefined;
  const key = `${path} ${file.ino} ${file.mtimeMs}`;
  if (held?.key !== key) {
    releaseModel();
    held = { key, model: openModelFile(path) };
  }
  return held.model;
}

export function releaseModel(): void {
  held?.model.close();
  held = undefined;
}
