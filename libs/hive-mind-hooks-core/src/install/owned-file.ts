import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Launcher } from '../in-process/handler.js';
import { launcherArgv, markerOf } from './hook-command.js';
import type { ConfigCodec, HookEntry, Machine } from './tool.js';
import { sha256 } from './user-file.js';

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

/** A codec for a compiled plugin, which finds its `Launcher` in the constant `HIVE_MIND_LAUNCHER`. */
export function pluginCodec(tool: string, bundle: URL, machine: Machine): ConfigCodec {
  function render(code: string, entries: readonly HookEntry[]): string {
    const timeoutMs = Math.max(...entries.map(({ timeout }) => timeout)) * 1000;
    const launcher: Launcher = { argv: launcherArgv(tool, machine), timeoutMs };
    return [
      `// ${markerOf(tool)} ${sha256(code).slice(0, 16)}: install writes this file anew, and uninstall removes it.`,
      `const HIVE_MIND_LAUNCHER = ${JSON.stringify(launcher)};`,
      code,
    ].join('\n');
  }
  return {
    ...ownedFileCodec(tool, (entries) => render(readFileSync(fileURLToPath(bundle.href), 'utf8'), entries)),
    // By its own checksum: the staged command has no bundle to compare with, and a later release has another.
    isIntact: (text, entries) => text === render(text.split('\n').slice(2).join('\n'), entries),
  };
}
