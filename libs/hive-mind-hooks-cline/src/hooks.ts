import { makeStopHandler, makeUserPromptSubmitHandler, runHooks } from '@waggle/hive-mind-hooks-core/runtime';
import { adapter } from './adapter.js';

runHooks([makeUserPromptSubmitHandler(adapter), makeStopHandler(adapter)]);
