#!/usr/bin/env node
import { runToolBin } from '@waggle/hive-mind-hooks-core';
import { qwenCodeTool } from './index.js';

runToolBin(qwenCodeTool);
