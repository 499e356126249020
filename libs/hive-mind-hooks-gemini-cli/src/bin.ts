#!/usr/bin/env node
import { runToolBin } from '@waggle/hive-mind-hooks-core';
import { geminiCliTool } from './index.js';

runToolBin(geminiCliTool);
