export { describeHost } from './describe-host.js';
export { HOSTS_VARIABLE, type HostState, type InstalledHost, installedHost } from './installed.js';
export { type MockedHost, startMock } from './mock-host.js';
export type { Answer, ModelRequest, Reply, ToolCall } from './mock-model.js';
export { bareEnvironment, type Environment, type Outcome, runProcess } from './process.js';
export { HOST_NAMES, type HostName } from './rigs.js';
export { runTurn } from './run-turn.js';
export type { Turn, TurnResult } from './types.js';
