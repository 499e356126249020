import { plural } from '@waggle/hive-mind-shim-core/internal';
import type { SyncStatus } from '@waggle/hive-mind-store/internal';
import { localTime } from './format.js';

export const oldSchemaLine = (version: number): string =>
  `the server has schema ${version}, so each frame's source and facts, and prompts from scripts and templates, wait here until its owner runs \`hive-mind sync connect\``;

export const syncRows = ({
  server = 'connected',
  lastSuccess,
  backlog,
  lastError,
  oldSchema,
  unreadable,
}: SyncStatus): string[][] => [
  [
    'Sync',
    `${server}, ${lastSuccess ? `last success ${localTime(lastSuccess)}` : 'no success yet'}, ${plural(backlog, 'change')} to send`,
  ],
  ...(oldSchema ? [['', oldSchemaLine(oldSchema)]] : []),
  ...(unreadable
    ? [
        [
          '',
          `this release cannot read ${plural(unreadable, 'row')} on the server, and tries again after an upgrade`,
        ],
      ]
    : []),
  ...(lastError ? [['', `last error (${localTime(lastError.at)}): ${lastError.message}`]] : []),
];

/** Where each project's frames go. */
export function projectRows({ projects, teams = [] }: SyncStatus): string[][] {
  const keys = new Set([...projects.map(({ key }) => key), ...teams.map(({ project }) => project)]);
  return [...keys].map((key) => {
    const { frames = 0, held } = projects.find((project) => project.key === key) ?? {};
    const team = teams.find(({ project }) => project === key);
    const withTeam = team
      ? team.sharing
        ? ', notes shared with the team'
        : ", receives the team's notes"
      : '';
    return [
      key ?? 'global notes',
      plural(frames, 'frame'),
      held ? `stays here: ${held}` : `to your machines${withTeam}`,
    ];
  });
}
