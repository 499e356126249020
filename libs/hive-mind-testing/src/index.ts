export { eventually } from './eventually.js';
export { freePort } from './free-port.js';
export { fixturesIn, hooksOf, installedIn } from './installed-tool.js';
export { jsonConfigs } from './parity/json-configs.js';
export { describeParity } from './parity/parity.js';
export { drivePlugin } from './plugin-script.js';
export { type Ran, type RunOptions, type ScratchHome, scratchHome } from './scratch-home.js';
export { CLI, type CliUser, cliUser } from './user.js';
export { type RunningViewer, startViewer } from './viewer.js';
