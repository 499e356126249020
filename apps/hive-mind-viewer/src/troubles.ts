// What in the server's report needs the user, each with its remedy.
import type { ToolStatus } from '@waggle/hive-mind-hooks-core/internal';
import type { Health } from './index.js';

/** An error has passed once the tool has saved since, or if it was the memory's and that is sound again. */
export const isFailing = ({ lastError, lastSave = '' }: ToolStatus, { dataDir, problems }: Health): boolean =>
  lastError !== undefined &&
  lastError.at >= lastSave &&
  (problems.length > 0 || !lastError.message.includes(dataDir));

export const troublesOf = (tool: ToolStatus, health: Health): string[] =>
  tool.installed
    ? [
        ...tool.problems,
        ...(isFailing(tool, health)
          ? [
              `Its last hook failed: ${tool.lastError?.message}. \`hive-mind verify ${tool.tool}\` tries it again.`,
            ]
          : []),
      ]
    : [];

export const syncTrouble = ({ sync }: Health): string[] =>
  sync?.lastError
    ? [
        `The last sync failed: ${sync.lastError.message.replace(/\.$/, '')}. Mend that and sync again, or run \`hive-mind sync disconnect\`.`,
      ]
    : [];

/** The server lists a sync failure that lasts among its problems. */
const isSyncAmongProblems = ({ sync, problems }: Health): boolean =>
  problems.some((problem) => sync?.lastError && problem.includes(sync.lastError.message));

export const troublesIn = (health: Health): string[] => [
  ...health.problems,
  ...health.tools.flatMap((tool) => troublesOf(tool, health).map((trouble) => `${tool.tool}: ${trouble}`)),
  ...(isSyncAmongProblems(health) ? [] : syncTrouble(health)),
];
