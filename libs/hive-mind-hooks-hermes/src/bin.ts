#!/usr/bin/env node
import { runToolBin } from '@waggle/hive-mind-hooks-core';
import { hermesTool } from './index.js';

runToolBin(hermesTool);
