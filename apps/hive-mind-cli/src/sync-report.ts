import type { SyncStatus } from '@waggle/hive-mind-store/internal';
import { localTime, plural } from './format.js';

export const syncRows = ({
  server = 'connected',
  lastSuccess,
  backlog,
  lastError,
}: SyncStatus): string[][] => [
  [
    'Sync',
    `${server}, ${lastSuccess ? `last success ${localTime(lastSuccess)}` : 'no success yet'}, ${plural(backlog, 'change')} to send`,
  ],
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
