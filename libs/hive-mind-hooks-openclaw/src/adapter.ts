import { isAbsolute } from 'node:path';
import {
  type EventAdapter,
  identifyProject,
  inProcessAdapter,
  setting,
} from '@waggle/hive-mind-hooks-core/runtime';

const PROJECTS = setting.list(
  [],
  'Projects that OpenClaw also recalls from: absolute folders, project keys, or all',
);

export const adapter: EventAdapter = {
  ...inProcessAdapter('openclaw', {
    'session-start': undefined,
    'user-prompt-submit': 'before_prompt_build',
    stop: 'agent_end',
    'pre-compact': 'before_compaction',
  }),
  // A personal assistant has no repository.
  extractCwd: () => undefined,
  replaysContext: false,
  settings: { 'openclaw.projects': PROJECTS },
  alsoRecallsFrom(settings) {
    const chosen = settings.read('openclaw.projects', PROJECTS);
    return chosen.includes('all')
      ? 'all'
      : chosen.map((name) => (isAbsolute(name) ? identifyProject(name).key : name));
  },
};
