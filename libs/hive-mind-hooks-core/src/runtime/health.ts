import { join } from 'node:path';
import { isRecord, readJsonFile, writeStateFile } from '@waggle/hive-mind-shim-core/internal';

/** What `status` knows of a tool's hooks. It holds causes and counts, never what a user wrote. */
export interface Health {
  lastRun?: string;
  lastError?: { at: string; event: string; message: string };
  /** When a hook last stored a frame without trouble. An error before that has passed. */
  lastSave?: string;
  promptsWithoutReply?: number;
  /** Counters of the last recall. */
  lastRecall?: string;
}

const healthPath = (dataDir: string, tool: string): string => join(dataDir, 'health', `${tool}.json`);

export function readHealth(dataDir: string, tool: string): Health {
  try {
    const health = readJsonFile(healthPath(dataDir, tool));
    return isRecord(health) ? health : {};
  } catch {
    return {};
  }
}

export function writeHealth(dataDir: string, tool: string, health: Health): void {
  writeStateFile(healthPath(dataDir, tool), JSON.stringify(health));
}
