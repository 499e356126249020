import { jsonCodec } from '@waggle/hive-mind-hooks-core';
import { adapter } from './adapter.js';

export const codec = jsonCodec(adapter, {
  dialect: 'jsonc',
  timeoutUnit: 'milliseconds',
  buildGroup: (lifecycle, command, timeout) => ({
    // The automatic PreCompress fires before every model request, even when nothing is compressed (0.72.0).
    ...(lifecycle === 'pre-compact' && { matcher: 'manual' }),
    hooks: [{ type: 'command', name: `hive-mind-${lifecycle}`, command, timeout }],
  }),
});
