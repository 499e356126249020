import { markerOf } from './hook-command.js';
import type { ConfigCodec, HookEntry } from './tool.js';

/** A codec for a file that is wholly ours, such as a plugin. `render` must put the tool's marker in the text. */
export function ownedFileCodec(tool: string, render: (entries: readonly HookEntry[]) => string): ConfigCodec {
  const isRegistered = (text: string): boolean => text.includes(markerOf(tool));
  return {
    isRegistered,
    register(text, entries) {
      if (text.trim() !== '' && !isRegistered(text))
        throw new Error('hive-mind needs this name for a file of its own, but did not write this one');
      return render(entries);
    },
    unregister: (text) => (isRegistered(text) ? '' : text),
  };
}
