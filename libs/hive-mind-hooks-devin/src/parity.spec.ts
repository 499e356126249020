import { describeParity, fixturesIn, jsonConfigs } from '@waggle/hive-mind-testing';
import { devinTool } from './index.js';

const fixture = fixturesIn(new URL('../fixtures', import.meta.url));

describeParity({
  tool: devinTool,
  bin: new URL('../dist/bin.cjs', import.meta.url),
  configPath: '.config/devin/config.json',
  configs: jsonConfigs(devinTool, { shape: 'nested', comments: true }),
  recorded: {
    'session-start': fixture('SessionStart'),
    'user-prompt-submit': fixture('UserPromptSubmit'),
    stop: fixture('Stop'),
    'pre-compact': fixture('PostCompaction'),
    prompt: 'Which database do we use?',
    reply: 'We use SQLite in WAL mode.',
  },
  injects: (additionalContext, hookEventName) => ({
    hookSpecificOutput: { hookEventName, additionalContext },
  }),
});
