import { inProcessAdapter, type EventAdapter } from '@waggle/hive-mind-hooks-core/runtime';

export const adapter: EventAdapter = inProcessAdapter('opencode', {
  'session-start': undefined,
  'user-prompt-submit': 'chat.message',
  stop: 'session.idle',
  'pre-compact': 'session.compacted',
});
