import { asHookSpecificOutput, describeParity, fixturesIn, jsonConfigs } from '@waggle/hive-mind-testing';
import { geminiCliTool } from './index.js';

const fixture = fixturesIn(new URL('../fixtures', import.meta.url));

describeParity({
  tool: geminiCliTool,
  bin: new URL('../dist/bin.cjs', import.meta.url),
  cutOff: { sample: 'gemini-cli/headless', before: '2f5156d5-5086-45f2-9993-4aeb9617088d' },
  configPath: '.gemini/settings.json',
  homeVariable: 'GEMINI_CLI_HOME',
  configs: jsonConfigs(geminiCliTool, { shape: 'nested', comments: true }),
  recorded: {
    'session-start': fixture('SessionStart'),
    'user-prompt-submit': fixture('BeforeAgent'),
    stop: fixture('AfterAgent'),
    'pre-compact': fixture('PreCompress'),
    prompt: 'Which database do we use?',
    reply: 'Writing the file.\nWe use SQLite in WAL mode.',
  },
  injects: asHookSpecificOutput,
});
