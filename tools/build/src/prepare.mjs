import { bundleCli } from './workspace.mjs';

bundleCli();
