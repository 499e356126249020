#!/usr/bin/env node
import { runToolBin } from '@waggle/hive-mind-hooks-core';
import { opencodeTool } from './index.js';

runToolBin(opencodeTool);
