// What the packages of one release share with each other. It can change in any release.
export { activityByTool, listNotes, listSessionEnds, readSession, revisionOf, toolsAfter } from './browse.js';
export { pruneFrames, reclaimSpace } from './compact.js';
export { databasePath, homeFolder } from './data-folder.js';
export { refreshDigest } from './digest.js';
export { saveCaptured } from './learnings.js';
export { clearLeftovers } from './leftovers.js';
export { tryLock } from './lock.js';
export { followProject } from './origins.js';
export { folderlessProject } from './project.js';
export { neighboursOf } from './read.js';
export { checkStore, repairStore, unfinishedRepairs } from './repair.js';
export { setPaused, writeSetting } from './settings/change.js';
export { SETTINGS } from './settings/specs.js';
export { replaySpool, spoolDepth, spoolFrame, type SpoolName } from './spool.js';
export { openDatabase, sqliteBinaryPath } from './sqlite.js';
export { describeStoreError, emptyStore, expectManyWrites, lostAt } from './store.js';
export * as replica from './sync/replica.js';
export {
  isSyncConnected,
  readSyncState,
  readSyncStatus,
  syncFile,
  type SyncState,
  type SyncStatus,
  type Team,
} from './sync/status.js';
export type { Tracked } from './sync/tracking.js';
export { isCopyOfTurn, outcomeOfSaving, replaceFrame } from './write.js';
