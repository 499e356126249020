import { asHookSpecificOutput, describeParity, fixturesIn, jsonConfigs } from '@waggle/hive-mind-testing';
import { qwenCodeTool } from './index.js';

const fixture = fixturesIn(new URL('../fixtures', import.meta.url));

describeParity({
  tool: qwenCodeTool,
  bin: new URL('../dist/bin.cjs', import.meta.url),
  cutOff: { sample: 'qwen-code/headless', before: 'call_my43zyt15' },
  configPath: '.qwen/settings.json',
  homeVariable: 'QWEN_HOME',
  configs: jsonConfigs(qwenCodeTool, { shape: 'nested', comments: true }),
  recorded: {
    'session-start': fixture('SessionStart'),
    'user-prompt-submit': fixture('UserPromptSubmit'),
    stop: fixture('Stop'),
    'pre-compact': fixture('PreCompact'),
    prompt: 'Which database do we use?',
    reply: 'We use SQLite in WAL mode.',
  },
  injects: asHookSpecificOutput,
});
