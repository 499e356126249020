export { createStoreBridge, type StoreBridge } from './bridge.js';
export { pruneFrames, reclaimSpace } from './compact.js';
export { databasePath, dataFolder, homeFolder } from './data-folder.js';
export { forgetFrames, type Forgotten } from './forget.js';
export { clearLeftovers } from './leftovers.js';
export { tryLock } from './lock.js';
export { remember, reviewNote } from './notes.js';
export { followProject, listProjects, type Scope } from './origins.js';
export { identifyProject } from './project.js';
export { countFrames, eachFrame, type FrameFilter, getFrame, listFrames, neighboursOf } from './read.js';
export type { Ranked } from './recall/rank.js';
export { recall } from './recall/recall.js';
export { searchFrames } from './recall/search.js';
export { checkStore, repairStore, unfinishedRepairs } from './repair.js';
export { FORMAT_VERSION } from './schema.js';
export { setPaused, writeSetting } from './settings/change.js';
export { loadSettings, type Settings } from './settings/load.js';
export { setting, SETTINGS, type SettingSpec } from './settings/specs.js';
export { replaySpool, spoolDepth, spoolFrame, type SpoolName } from './spool.js';
export { type Database, openDatabase, sqliteBinaryPath } from './sqlite.js';
export { describeStoreError, lostAt, openStore, type Store } from './store.js';
export * as replica from './sync/replica.js';
export { readSyncState, readSyncStatus, syncFile, type SyncState, type SyncStatus } from './sync/status.js';
export type { Tracked } from './sync/tracking.js';
export { activityByTool, listNotes, listSessionEnds, readSession, revisionOf, toolsAfter } from './browse.js';
export {
  type FrameChanges,
  isCopyOfTurn,
  outcomeOfSaving,
  replaceFrame,
  saveFrame,
  type SaveResult,
  updateFrame,
} from './write.js';
export { refreshDigest } from './digest.js';
export { saveCaptured } from './learnings.js';
