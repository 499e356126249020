#!/usr/bin/env node
import { runToolBin } from '@waggle/hive-mind-hooks-core';
import { openclawTool } from './index.js';

runToolBin(openclawTool);
