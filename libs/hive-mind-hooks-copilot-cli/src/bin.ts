#!/usr/bin/env node
import { runToolBin } from '@waggle/hive-mind-hooks-core';
import { copilotCliTool } from './index.js';

runToolBin(copilotCliTool);
