import { isPowerShell, jsonCodec } from '@waggle/hive-mind-hooks-core';
import { adapter } from './adapter.js';

export const codec = jsonCodec(adapter, {
  version: 1,
  buildGroup: (_lifecycle, command, timeoutSec) => ({
    type: 'command',
    [isPowerShell(command) ? 'powershell' : 'bash']: command,
    timeoutSec,
  }),
});
