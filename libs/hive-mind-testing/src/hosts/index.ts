export { describeHost } from './describe-host.js';
export { HOSTS_VARIABLE, type HostState, installedHost } from './installed.js';
export { type MockedHost, startMock } from './mock-host.js';
export { type Answer, type ModelRequest, offersTools, type Reply, type ToolCall } from './mock-model.js';
export { bareEnvironment, type Outcome, runProcess } from './process.js';
export { createFile, HOST_NAMES, type HostName } from './rigs.js';
export { runTurn } from './run-turn.js';
export type { Turn } from './types.js';
