#!/usr/bin/env node
import { runToolBin } from '@waggle/hive-mind-hooks-core';
import { codexTool } from './index.js';

runToolBin(codexTool);
