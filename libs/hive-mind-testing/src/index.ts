export { fixturesIn, hooksOf, installedIn, type InstalledTool } from './installed-tool.js';
export { jsonConfigs } from './parity/json-configs.js';
export { describeParity } from './parity/parity.js';
export type { ConfigSamples, ParitySubject } from './parity/subject.js';
export { type Ran, type RunOptions, type ScratchHome, scratchHome } from './scratch-home.js';
export { type RunningViewer, startViewer } from './viewer.js';
export { drivePlugin } from './plugin-script.js';
export { eventually } from './eventually.js';
