import {
  type EventAdapter,
  pickStringFromObject,
  pickValue,
  setting,
  textOf,
} from '@waggle/hive-mind-hooks-core/runtime';

export const SETTINGS = {
  'hermes.platforms': setting.list(
    [],
    'Messaging platforms, or senders as in telegram:111, whose Hermes turns count as yours',
  ),
  'hermes.compactOnStop': setting.flag(false, 'Compact memory after a Hermes reply', {
    env: 'WAGGLE_HERMES_COMPACT_ON_STOP',
  }),
  'hermes.compactWindowMin': setting.number(
    10,
    [0, 525_600],
    'The fewest minutes between those compactions',
    {
      env: 'WAGGLE_HERMES_COMPACT_WINDOW_MIN',
    },
  ),
};

const LOCAL_PLATFORMS = ['cli', 'tui', 'desktop', 'dashboard', 'acp'];

const platformOf = (payload: unknown): string => pickStringFromObject(payload, 'extra.platform') ?? 'cli';

const isLocal = (payload: unknown): boolean => LOCAL_PLATFORMS.includes(platformOf(payload));

export const adapter: EventAdapter = {
  source: 'hermes',
  eventName: {
    'session-start': undefined,
    'user-prompt-submit': 'pre_llm_call',
    stop: 'post_llm_call',
    'pre-compact': undefined,
  },
  settings: SETTINGS,
  // Under a gateway, `cwd` is only where the process was started.
  extractCwd: (payload) => (isLocal(payload) ? pickStringFromObject(payload, 'cwd') : undefined),
  extractSessionId: (payload) => pickStringFromObject(payload, 'session_id'),
  extractTurnId: (payload) => pickStringFromObject(payload, 'extra.turn_id'),
  extractChannel: (payload) => (isLocal(payload) ? undefined : platformOf(payload)),
  extractPrompt: (payload) => textOf(pickValue(payload, 'extra.user_message')),
  // A reply names no sender, so on a messaging platform it counts only if its prompt did.
  extractResponse: (payload, { session }) =>
    isLocal(payload) || (session.last && session.last.hostTurn === adapter.extractTurnId?.(payload))
      ? textOf(pickValue(payload, 'extra.assistant_response'))
      : undefined,
  // Nothing in a payload tells the owner from a stranger or a group, so only the user can vouch for a platform.
  ignores(payload, lifecycle, { settings }) {
    if (isLocal(payload)) return false;
    const [platform, sender] = [platformOf(payload), pickValue(payload, 'extra.sender_id')];
    if (platform === 'subagent' || platform === 'cron') return true;
    return !settings
      .read('hermes.platforms', SETTINGS['hermes.platforms'])
      .some(
        (chosen) =>
          chosen === platform ||
          (lifecycle === 'stop' ? chosen.startsWith(`${platform}:`) : chosen === `${platform}:${sender}`),
      );
  },
  formatInject: (context) => ({ context }),
};
