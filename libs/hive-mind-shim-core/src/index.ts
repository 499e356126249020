export type { MemoryBridge, MemoryHit, MemorySection, RecallOptions } from './bridge.js';
export { type CliBridge, createCliBridge } from './cli-bridge.js';
export {
  decodeText,
  encodingOf,
  listFolder,
  makePrivateFolder,
  readTextFile,
  removeFile,
  unlessMissing,
  writePrivateFile,
} from './files.js';
export * from './frame.js';
export { stableHash } from './hash.js';
export { createLogger, type Logger } from './logger.js';
export { maybeEmitDiscovery } from './signal.js';
export { renderMemoryBlock } from './text/block.js';
export { cleanText } from './text/clean.js';
export { truncate } from './text/clip.js';
export { classifyImportance } from './text/importance.js';
export { splitSentences } from './text/sentences.js';
export { summarizeTurn } from './text/summarize.js';
export { documentTerms, queryTerms } from './text/terms.js';
export {
  errorCode,
  errorMessage,
  isRecord,
  pickStringFromObject,
  pickValue,
  safeJsonParse,
} from './values.js';
export { fromWireContent, fromWireTime, workspaceOf } from './wire.js';
export { type LearningPolicy, noteFrom, notesFrom } from './learn/notes.js';
export { ownSentences } from './learn/own-words.js';
export { findLearnings } from './learn/rules.js';
