import { describeParity, fixturesIn, jsonConfigs } from '@waggle/hive-mind-testing';
import { cursorTool } from './index.js';

const fixture = fixturesIn(new URL('../fixtures', import.meta.url));

describeParity({
  tool: cursorTool,
  bin: new URL('../dist/bin.cjs', import.meta.url),
  configPath: '.cursor/hooks.json',
  configs: jsonConfigs(cursorTool, { shape: 'flat', comments: true, root: { version: 1 } }),
  recorded: {
    'session-start': fixture('sessionStart'),
    'user-prompt-submit': fixture('beforeSubmitPrompt'),
    stop: fixture('afterAgentResponse'),
    'pre-compact': fixture('preCompact'),
    prompt: 'Which database do we use?',
    reply: 'We use SQLite in WAL mode.',
  },
  injects: (memory) => ({ continue: true, additional_context: memory }),
});
