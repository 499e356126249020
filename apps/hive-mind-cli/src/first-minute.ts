// What a person sees at the end of an install: that memory need not start empty.
import type { Machine } from '@waggle/hive-mind-hooks-core';
import { print } from '@waggle/hive-mind-hooks-core/internal';
import type { Frame, Project } from '@waggle/hive-mind-shim-core';
import { plural, visibleLine } from '@waggle/hive-mind-shim-core/internal';
import { listFrames, type Store } from '@waggle/hive-mind-store';
import { ago } from '@waggle/hive-mind-store/internal';
import { agrees } from './arguments.js';
import { allTools, findTool } from './choose-tools.js';
import { importHistory, importLines } from './commands/import.js';
import { countSessions } from './import/find-history.js';
import { withStore } from './place.js';

const LOOKED_AT = 200;

/** The latest rule or decision, else the latest reply that matters, from this project if it has any. */
function worthShowing(store: Store, here: Project): Frame | undefined {
  for (const project of [here, 'all'] as const) {
    const latest = (kind: Frame['kind']): Frame[] =>
      listFrames(store, { project, kind, status: 'accepted', limit: LOOKED_AT });
    const replies = latest('reply');
    const found =
      latest('note')[0] ?? replies.find(({ importance }) => importance !== 'normal') ?? replies[0];
    if (found) return found;
  }
  return undefined;
}

/** Offers to import every tool's past sessions. Without a terminal it asks nothing. */
export async function offerImport(machine: Machine): Promise<void> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) return;
  const found = allTools()
    .map((tool) => ({ tool, count: countSessions(tool, machine) }))
    .filter(({ count }) => count > 0);
  if (found.length === 0) return;
  print(
    '',
    `Found ${found.map(({ tool, count }) => `${plural(count, 'session')} of ${tool.displayName}`).join(', ')}.`,
  );
  if (!(await agrees('Import them now? They are redacted as they are stored.'))) return;
  print(...importLines(await importHistory()));
  await withStore((store, place) => {
    const frame = worthShowing(store, place.project);
    if (!frame) return;
    const from = `${findTool(frame.tool)?.displayName ?? frame.tool}, ${ago(frame.created_at)}, in ${frame.project ?? 'every project'}`;
    print('', `One thing that it now remembers (${visibleLine(from)}):`, `  ${visibleLine(frame.summary)}`);
  });
}
