export { runToolBin } from './cli/install-commands.js';
export { parseWithinLimits } from './install/config-limits.js';
export { HIVE_MIND_MARKER_BASE, hookCommandFor, isPowerShell, markerOf } from './install/hook-command.js';
export {
  checkHostVersion,
  checkOffSwitch,
  findings,
  readHostFile,
  settingsFindings,
} from './install/host-files.js';
export {
  backupByteIdentical,
  type InstallPointer,
  readPointer,
  restoreFromBackup,
  writePointer,
} from './install/install-core.js';
export { type InstallOptions, type InstallResult, installTool } from './install/install.js';
export { checkedSplice, ENTRY_SHAPES, jsonCodec, unlessSkeleton } from './install/json-codec.js';
export {
  hasHiveEntries,
  jsonRegister,
  type JsonRegisterSpec,
  jsonUnregister,
} from './install/json-register.js';
export { parseJson } from './install/json-text.js';
export { type ConfigFormat, jsonFormat, mcpCodec } from './install/mcp-codec.js';
export { jsonMcpHost } from './install/mcp.js';
export { ownedFileCodec, pluginCodec } from './install/owned-file.js';
export { backupPathFor, hostPaths, normalizeCliPath } from './install/paths-core.js';
export { commonPayload } from './install/play-turn.js';
export {
  type Check,
  type Choices,
  type ConfigCodec,
  type HookEntry,
  type HookTool,
  type Machine,
  machineOf,
  type ManagedFile,
  type McpHost,
  type SampleTurn,
  type ToolPaths,
} from './install/tool.js';
export { type UninstallResult, uninstallTool } from './install/uninstall.js';
export { type VerifyResult, verifyTool } from './install/verify.js';
export * from './runtime/index.js';
export {
  eventsFrom,
  type Headless,
  type History,
  type ImportContext,
  type PastEvent,
  type StoredSession,
} from './history.js';
export {
  editorStorage,
  folderAmong,
  inDatabase,
  NO_SESSION_FILES,
  NO_TURNS,
  placed,
} from './history-parts.js';
export { messagePartsTool } from './message-parts/tool.js';
export { pluginTool } from './plugin-tool.js';
