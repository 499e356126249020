#!/usr/bin/env node
import { runToolBin } from '@waggle/hive-mind-hooks-core';
import { cursorTool } from './index.js';

runToolBin(cursorTool);
