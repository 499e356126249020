// What the packages of one release share with each other. It can change in any release.

// The front door
export { type Caller, isOwnPrompt, isOwnTurn, mayCapture, settingsAt, whyClosed } from './memory/access.js';
export { bridgeFor } from './memory/bridge.js';
export { framesFor, ownFrames, withNotes } from './memory/capture.js';
export {
  allowedOf,
  contextFor,
  type ContextRequest,
  type ModelContext,
  modelContext,
} from './memory/context.js';
export { finishErasures, idsBeingErased, type Outcome } from './memory/erasure.js';
export { editNote } from './memory/edit.js';
export { find, readFrames, readInbox } from './memory/find.js';
export { forgetProject, forgetValue, scrub, type Scrubbed, whyNotAValue } from './memory/forget.js';
export { type GivenBlock, traced, type TracedLine, withGiven } from './memory/given.js';
export { importer, type Incoming, type PastTurn } from './memory/import.js';
export { digestFor, saveLearning, turnsToLearnFrom } from './memory/jobs.js';
export { memoryProblems } from './memory/health.js';
export { consequencesOf, endedBy, questionOn, whatIsNew } from './memory/news.js';
export {
  type ListedNote,
  listedNotes,
  noteLister,
  warningsOnRoom,
  warningsOnSaving,
} from './memory/note-list.js';
export { saveNote, type Standing, undoReview } from './memory/notes.js';
export * as replica from './memory/replication.js';
export {
  conversationOf,
  type FileTurn,
  findSession,
  handoffOf,
  historyOfFile,
  listSessions,
  type SessionInfo,
} from './memory/sessions.js';
export { ago } from './memory/work-text.js';
export { type Highlight, highlighter } from './search/highlight.js';
export { isResumption } from './search/filler.js';
export { readSyncStatus } from './memory/sync-status.js';

// The data folder
export { damagedFolder, databasePath, homeFolder } from './home/data-folder.js';
export { checkoutOf } from './home/checkout.js';
export { handedTo, handOver } from './home/handoffs.js';
export { clearLeftovers } from './home/leftovers.js';
export { currentFolder, type Place, placeOf, type Whereabouts } from './home/place.js';
export { changeSetting, setLinked, setPaused } from './home/settings/change.js';
export { nearestKey, notASetting } from './home/settings/explain.js';
export { readSettingsFile, settingsPath } from './home/settings/load.js';
export { SETTINGS } from './home/settings/specs.js';
export { discardUnreadable, replaySpool, spoolDepth, spoolFrame, type SpoolName } from './home/spool.js';
export {
  isSyncConnected,
  readSyncState,
  syncFile,
  type SyncState,
  type SyncStatus,
  type Team,
} from './replica/status.js';

// Search by meaning
export { countUnindexed } from './db/vectors.js';
export type { PublishedModel } from './semantic/convert.js';
export { indexWaiting } from './semantic/indexer.js';
export { isSemanticOn, readModelRecord, semanticFolder } from './semantic/model.js';
export { type Match, meaningOf } from './semantic/retriever.js';
export { installModel, modelProblem, removeModel } from './semantic/setup.js';

// The database's upkeep, and the viewer's pages
export {
  activityByTool,
  edgeOfSession,
  listNotes,
  listSessionEnds,
  readSession,
  revisionOf,
  sessionAround,
  toolsAfter,
} from './db/browse.js';
export { pruneFrames } from './db/compact.js';
export { tryLock } from './db/lock.js';
export { hasLoss } from './db/marks.js';
export { inboxSize } from './db/notes.js';
export { backUp } from './db/migrate.js';
export { redate } from './db/dates.js';
export { restoreBackup } from './db/restore.js';
export { type MindRow, mindRows } from './db/mind-file.js';
export { isErasing } from './home/erasures.js';
export { uidsOf } from './db/erase.js';
export { isFromColleague } from './db/colleagues.js';
export { realPath } from './home/project.js';
export { followAliases, followProject } from './db/origins.js';
export { INDEX_VERSION } from './db/postings.js';
export { reclaimSpace } from './db/reclaim.js';
export { checkStore, type Repair, repairStore } from './db/repair.js';
export { isBusy, openDatabase, sqliteBinaryPath } from './db/sqlite.js';
export { describeStoreError, emptyStore, expectManyWrites, isCurrent, isInOlderFormat } from './db/store.js';
export type { Tracked } from './db/tracking.js';
export { replaceFrame } from './db/write.js';
export { signsInPrompt } from './learn/hear.js';
export { isRule } from './learn/life.js';
export { findLearnings } from './learn/rules.js';
export { markingWithdrawn } from './learn/withdrawn.js';
export { saidIn } from './memory/heard.js';
export { fenced } from './memory/handoff.js';
