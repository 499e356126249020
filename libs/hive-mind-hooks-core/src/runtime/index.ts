export {
  fromHome,
  isRecord,
  listFolder,
  readJsonFile,
  readTextFile,
  pickNumber,
  pickStringFromObject,
  pickValue,
  safeJsonParse,
} from '@waggle/hive-mind-shim-core/internal';
export { identifyProject, setting } from '@waggle/hive-mind-store';
export type { TranscriptReader } from '../history.js';
export { commonAdapter, inProcessAdapter } from './common-adapter.js';
export {
  type AdapterContext,
  type EventAdapter,
  type Lifecycle,
  type Mishap,
  LIFECYCLES,
  type SentPrompt,
} from './event-adapter.js';
export {
  makeHandlers,
  makePreCompactHandler,
  makeSessionStartHandler,
  makeStopHandler,
  makeUserPromptSubmitHandler,
} from './handlers-core.js';
export { parseHookArgs } from './hook-args.js';
export type { HookContext, HookHandler } from './hook-context.js';
export { type CommandLine, hostArguments, isHeadless } from './host-process.js';
export { isDue } from './jobs.js';
export { asSystemMessage } from './notice.js';
export {
  filesIn,
  firstThere,
  hostFolder,
  type OwnFiles,
  readOwnFile,
  slugOf,
  withImports,
} from './own-files.js';
export type { RecordedTurn } from './recorded-turn.js';
export { endingOfError, filesInPatch, type RecordedWork, startCommand, stepsOf } from './recorded-work.js';
export { firstRecord, lastLines, type RecordLine } from './records.js';
export { runHook, type RunHookOptions, runHooks } from './run-hook.js';
export {
  blocksOfType,
  pickList,
  pickTime,
  readLastTurn,
  textOf,
  transcriptLines,
  transcriptOf,
} from './transcript.js';
export { isLatestPrompt } from './turns.js';
export { insideTag, withoutWrappers } from './wrappers.js';
export { followBranches } from './branches.js';
export { type EntryDialect, promptOfEntry, readEntries } from './entry-tree.js';
export { fromHostDatabase, type HostDatabase, type Row } from './host-database.js';
export { linesSince, recordsSince, sentTurn, sentTurnIn, turnsOf } from './sent-turn.js';
export { outcomeOfReport } from './shell-report.js';
export { newTurn, noteActivity, noteAnswer, noteEnding, ofType, timeOf, WITHOUT_TIME } from './turn-log.js';
export type { Message } from '@waggle/hive-mind-shim-core/internal';
export { messagePartsAdapter } from '../message-parts/adapter.js';
export type { MessagePartsHost } from '../message-parts/host.js';
