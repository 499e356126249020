import { describeParity } from '@waggle/hive-mind-testing';
import { opencodeTool } from './index.js';

describeParity({
  tool: opencodeTool,
  bin: new URL('../dist/bin.cjs', import.meta.url),
  configPath: '.config/opencode/plugins/hive-mind.js',
  homeVariable: 'OPENCODE_CONFIG_DIR',
});
