import { jsonCodec } from '@waggle/hive-mind-hooks-core';
import { adapter } from './adapter.js';

// On Windows a string would run under Git Bash or PowerShell, whichever is there. With `args` no shell is involved.
function commandFields(command: string): { command: string; args?: string[] } {
  if (!command.startsWith('cmd.exe ')) return { command };
  const words = Array.from(command.matchAll(/"([^"]*)"|\S+/g), ([bare, quoted]) => quoted ?? bare);
  return { command: 'cmd.exe', args: words.slice(1) };
}

export const codec = jsonCodec(adapter, {
  buildGroup: (_lifecycle, command, timeout) => ({
    hooks: [{ type: 'command', ...commandFields(command), timeout }],
  }),
});
