import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isRecord, readJsonFile } from '@waggle/hive-mind-shim-core/internal';
import type { Outbox } from './outbox.js';

/** `connection.json` alone holds the password. */
export const syncFile = (dataDir: string, name: 'connection.json' | 'state.json' | 'scrub'): string =>
  join(dataDir, 'sync', name);

export const isSyncConnected = (dataDir: string): boolean => existsSync(syncFile(dataDir, 'connection.json'));

/** A project that the user is a member of, and whether their own notes go there. */
export interface Team {
  project: string;
  sharing: boolean;
}

/** What the last syncs left for `status`. */
export interface SyncState {
  /** `user@host:port/database` */
  server?: string;
  role?: string;
  lastSuccess?: string;
  /** Gone once a sync succeeds. */
  lastError?: { at: string; message: string };
  /** How many syncs have failed since the last that succeeded. */
  failures?: number;
  teams?: Team[];
  /** The version of the server's schema, while it is older than this release's. */
  oldSchema?: number;
  /** How many of the server's rows this release cannot read, if any. */
  unreadable?: number;
}

export type SyncStatus = SyncState & Outbox;

export function readSyncState(dataDir: string): SyncState {
  const state = readJsonFile(syncFile(dataDir, 'state.json'));
  return isRecord(state) ? state : {};
}
