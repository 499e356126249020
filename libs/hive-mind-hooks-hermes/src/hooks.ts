import {
  type HookHandler,
  isDue,
  makeStopHandler,
  makeUserPromptSubmitHandler,
  runHooks,
} from '@waggle/hive-mind-hooks-core/runtime';
import { adapter, SETTINGS } from './adapter.js';

const stop = makeStopHandler(adapter);

/** Hermes has no compaction event, so on request a reply stands in for one. */
const stopAndCompact: HookHandler = {
  ...stop,
  async run(payload, context) {
    await stop.run(payload, context);
    const { settings, dataDir, bridge, project } = context;
    if (!settings.read('hermes.compactOnStop', SETTINGS['hermes.compactOnStop'])) return undefined;
    const minutes = settings.read('hermes.compactWindowMin', SETTINGS['hermes.compactWindowMin']);
    if (isDue(dataDir, 'hermes-compact', minutes * 60_000)) await bridge.cleanupFrames(project);
    return undefined;
  },
};

runHooks([makeUserPromptSubmitHandler(adapter), stopAndCompact]);
