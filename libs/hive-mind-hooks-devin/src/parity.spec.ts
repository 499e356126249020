import { asHookSpecificOutput, describeParity, fixturesIn, jsonConfigs } from '@waggle/hive-mind-testing';
import { devinTool } from './index.js';

const fixture = fixturesIn(new URL('../fixtures', import.meta.url));

describeParity({
  tool: devinTool,
  bin: new URL('../dist/bin.cjs', import.meta.url),
  cutOff: {
    sample: 'devin/constructed',
    sql: 'UPDATE sessions SET main_chain_id = 6',
    event: (cwd) => ({
      session_id: 'brave-otter',
      prompt_id: 'first',
      cwd,
      prompt: 'The cart total test fails. Fix it.',
    }),
  },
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
  injects: asHookSpecificOutput,
});
