import { asHookSpecificOutput, describeParity, fixturesIn, jsonConfigs } from '@waggle/hive-mind-testing';
import { claudeCodeTool } from './index.js';

const fixture = fixturesIn(new URL('../fixtures', import.meta.url));

describeParity({
  tool: claudeCodeTool,
  bin: new URL('../dist/bin.cjs', import.meta.url),
  cutOff: { sample: 'claude-code/headless', before: 'toolu_my43myg45' },
  configPath: '.claude/settings.json',
  homeVariable: 'CLAUDE_CONFIG_DIR',
  configs: jsonConfigs(claudeCodeTool, { shape: 'nested' }),
  recorded: {
    'session-start': fixture('SessionStart'),
    'user-prompt-submit': fixture('UserPromptSubmit'),
    stop: fixture('Stop'),
    'pre-compact': fixture('PreCompact'),
    prompt: 'Which database did we pick?',
    reply: 'We picked SQLite because it needs no server.',
  },
  injects: asHookSpecificOutput,
});
