#!/usr/bin/env node
import { runToolBin } from '@waggle/hive-mind-hooks-core';
import { devinTool } from './index.js';

runToolBin(devinTool);
