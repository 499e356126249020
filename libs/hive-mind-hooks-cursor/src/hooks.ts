import {
  makePreCompactHandler,
  makeSessionStartHandler,
  makeStopHandler,
  makeUserPromptSubmitHandler,
  runHooks,
} from '@waggle/hive-mind-hooks-core/runtime';
import { adapter } from './adapter.js';

// Cursor does not wait for sessionStart and can drop its output, yet print mode has no other event. So it keeps
// a state of its own, which cannot overwrite the conversation's, and the first prompt gives the brief as well.
const extractSessionId = (payload: unknown): string => `start ${adapter.extractSessionId(payload)}`;

runHooks([
  makeSessionStartHandler({ ...adapter, extractSessionId, startsAfresh: () => true }),
  makeUserPromptSubmitHandler(adapter, { brief: true }),
  makeStopHandler(adapter),
  makePreCompactHandler(adapter),
]);
