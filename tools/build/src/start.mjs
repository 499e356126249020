import { pathToFileURL } from 'node:url';
import { CLI_BUNDLE, makeReady } from './workspace.mjs';

makeReady();
// npm has moved to the workspace's root, but commands act on the project where the user stands.
process.chdir(process.env.INIT_CWD ?? '.');
await import(pathToFileURL(CLI_BUNDLE).href);
