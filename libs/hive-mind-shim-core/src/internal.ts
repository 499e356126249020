// What the packages of one release share with each other. It can change in any release.
export { isFromColleague, TEAM_CHANNEL } from './colleagues.js';
export {
  FACTS,
  isFacts,
  type Field,
  FIELD_NAMES,
  type FieldName,
  FIELDS,
  type FieldType,
  mapFields,
} from './fields.js';
export {
  decodeText,
  encodingOf,
  fromHome,
  listFolder,
  makePrivateFolder,
  readJsonFile,
  readTextFile,
  removeFile,
  sizeOf,
  unlessMissing,
  writePrivateFile,
  writeStateFile,
} from './files.js';
export {
  FRAME_KINDS,
  FRAME_STATUSES,
  IMPORTANCES,
  NOTE_CATEGORIES,
  NOTE_SOURCES,
  TURN_CHARS,
  turnUid,
} from './frame.js';
export { stableHash } from './hash.js';
export { MAX_CONTENT_CHARS } from './text/clean.js';
export { clip, oneLine, plural, truncate } from './text/clip.js';
export { redact } from './text/redact/redact.js';
export { REDACTED } from './text/redact/spans.js';
export { badNewsIn, isPraise, statusTestFor } from './text/bad-news.js';
export { BLOCK_OVERHEAD } from './text/block.js';
export { type Cued, hasForm, lowered } from './text/cues.js';
export { gist } from './text/gist.js';
export { reversalsIn, takesBack } from './text/overturn.js';
export { type Piece, piecesOf, plainText } from './text/pieces.js';
export { followSource, hidesMore, hideValue, isHiddenFormOf, WITHDRAWN } from './text/hide.js';
export { fenceAfter, proseLines, splitSentences, wordsOf } from './text/sentences.js';
export { SUMMARY_CHARS } from './text/summarize.js';
export { printableJson, visible, visibleLine } from './text/visible.js';
export { documentTerms, isUnspaced, queryTerms, splitWords, termsOfWord } from './text/terms.js';
export {
  type Aside,
  framesOfTurn,
  laterId,
  type Message,
  sketch,
  withoutQuestion,
  withQuestion,
} from './turn.js';
export {
  DAY_MS,
  errorCode,
  errorMessage,
  isRecord,
  pickNumber,
  pickStringFromObject,
  pickValue,
  safeJsonParse,
  sleepSync,
} from './values.js';
export { fromWireContent, fromWireTime, workspaceOf } from './wire.js';
export { commandOf, type Run } from './work/commands.js';
export { errorKey, errorRunsIn, errorWords, runsOfKey } from './work/errors.js';
export { keptFacts, keptFiles, linesOfWork, mapFacts, WORK_FACTS } from './work/facts.js';
export { isReading, mainCommandOf, type SimpleCommand, simpleCommandsOf } from './work/shell.js';
export { anyOf, containsAny } from './text/literals.js';
