import { makeReady } from './workspace.mjs';

makeReady();
