import { isPowerShell, jsonCodec } from '@waggle/hive-mind-hooks-core';
import { adapter } from './adapter.js';

export const codec = jsonCodec(adapter, {
  dialect: 'jsonc',
  // Older releases read only milliseconds, and newer ones read 1000 or more as milliseconds.
  timeoutUnit: 'milliseconds',
  // On Windows the shell would otherwise depend on where Qwen Code was started from.
  buildGroup: (_lifecycle, command, timeout) => ({
    hooks: [{ type: 'command', command, timeout, ...(isPowerShell(command) && { shell: 'powershell' }) }],
  }),
});
