import { jsonCodec } from '@waggle/hive-mind-hooks-core';
import { adapter } from './adapter.js';

export const codec = jsonCodec(adapter);
