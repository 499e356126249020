#!/usr/bin/env node
import { runToolBin } from '@waggle/hive-mind-hooks-core';
import { claudeCodeTool } from './index.js';

runToolBin(claudeCodeTool);
