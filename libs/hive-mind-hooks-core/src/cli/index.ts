// What the `hive-mind` command shares with the tool packages' bins.
export { playEvent } from '../install/play-turn.js';
export { isDetected, isInstalled, type ToolStatus, toolStatus } from '../install/status.js';
export { pruneSessions } from '../runtime/session-state.js';
export { addInstallCommands } from './install-commands.js';
export { addCommand, output, print, runProgram, UsageError, warn, wholeNumber } from './program.js';
export { framesOfHistory } from '../history.js';
export { readHealth, writeHealth } from '../runtime/health.js';
