import type { HookTool, Machine } from '@waggle/hive-mind-hooks-core';
import { isDetected, isInstalled, UsageError } from '@waggle/hive-mind-hooks-core/internal';
import { TOOLS } from './tools.js';

const knownNames = (): string => Object.keys(TOOLS).sort().join(', ');

export const allTools = (): HookTool[] => [...new Set(Object.values(TOOLS))];

export const findTool = (name: string): HookTool | undefined =>
  Object.hasOwn(TOOLS, name) ? TOOLS[name] : undefined;

export function toolNamed(name: string): HookTool {
  const tool = findTool(name);
  if (!tool && name === 'windsurf')
    throw new UsageError('There is no tool "windsurf": Windsurf is now Devin Desktop. Use the name devin.');
  if (!tool) throw new UsageError(`There is no tool "${name}". The tools are: ${knownNames()}.`);
  return tool;
}

/** The named tools, each once. With no name: those detected, for an install, and else those installed. */
export function chooseTools(
  names: string[],
  command: 'install' | 'verify' | 'uninstall',
  machine: Machine,
): HookTool[] {
  if (names.length > 0) return [...new Set(names.map(toolNamed))];
  const found = allTools().filter((tool) =>
    (command === 'install' ? isDetected : isInstalled)(tool, machine),
  );
  if (found.length > 0 || command === 'uninstall') return found;
  throw new Error(
    command === 'install'
      ? `No AI tool was detected. Name one, as in \`hive-mind install codex\`. The tools are: ${knownNames()}.`
      : 'hive-mind is not installed in any tool. Run `hive-mind install`.',
  );
}
