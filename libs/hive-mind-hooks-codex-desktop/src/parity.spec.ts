import { describeParity, jsonConfigs } from '@waggle/hive-mind-testing';
import { codexTool } from './index.js';

describeParity({
  tool: codexTool,
  bin: new URL('../dist/bin.cjs', import.meta.url),
  configPath: '.codex/hooks.json',
  homeVariable: 'CODEX_HOME',
  configs: jsonConfigs(codexTool, { shape: 'nested' }),
  manualChecks: ['trust'],
});
