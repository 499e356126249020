import { asHookSpecificOutput, describeParity, fixturesIn, jsonConfigs } from '@waggle/hive-mind-testing';
import { codexTool } from './index.js';

const fixture = fixturesIn(new URL('../fixtures', import.meta.url));

describeParity({
  tool: codexTool,
  bin: new URL('../dist/bin.cjs', import.meta.url),
  cutOff: { sample: 'codex/headless-direct-tools', before: 'call_my43nbix4' },
  configPath: '.codex/hooks.json',
  homeVariable: 'CODEX_HOME',
  configs: jsonConfigs(codexTool, { shape: 'nested' }),
  recorded: {
    'session-start': fixture('SessionStart'),
    'user-prompt-submit': fixture('UserPromptSubmit'),
    stop: fixture('Stop'),
    'pre-compact': fixture('PreCompact'),
    prompt: 'Which database did we pick?',
    reply: 'We picked SQLite because it needs no server.',
  },
  manualChecks: ['trust'],
  injects: asHookSpecificOutput,
});
