import { existsSync } from 'node:fs';
import { addCommand, output, stagedCliPath, UsageError, warn } from '@waggle/hive-mind-hooks-core/internal';
import { dataFolder } from '@waggle/hive-mind-store';
import { readSyncStatus, replica } from '@waggle/hive-mind-store/internal';
import type { Tally } from '@waggle/hive-mind-sync';
import type { Command } from 'commander';
import { plural, table } from '../format.js';
import { here, settingsAt, withStore } from '../place.js';
import { projectRows, syncRows } from '../sync-report.js';

interface Flags {
  json?: boolean;
}

const library = (): Promise<typeof import('@waggle/hive-mind-sync')> => import('../sync.part.js');

async function connect(url = 'postgres://', flags: Flags): Promise<void> {
  const sync = await library();
  const dataDir = dataFolder();
  const connected = await sync.connect(dataDir, url).catch((error) => {
    throw error instanceof sync.AddressError ? new UsageError(error.message) : error;
  });
  const outbox = await withStore(replica.describeOutbox);
  output(flags, { ...connected, ...outbox }, () => [
    `Connected to ${connected.server}, ${connected.encrypted ? 'with' : 'without'} TLS.`,
    ...(connected.createdSchema
      ? ['Created the schema hive_mind. This role owns it, and can read all that is in it.']
      : []),
    '',
    'Your prompts, replies and notes will be sent, for your own other machines. Colleagues get nothing until',
    'you run `hive-mind sync share` in a project. To keep a project here, run `hive-mind pause` in it.',
    ...(outbox.projects.length > 0 ? ['', ...table(projectRows(outbox))] : []),
    '',
    existsSync(stagedCliPath(dataDir))
      ? 'Sending begins after your next turn, or with `hive-mind sync now`.'
      : 'Run `hive-mind sync now` to send, and `hive-mind install` to sync in the background.',
  ]);
}

async function syncOnce(): Promise<Tally> {
  const tally = await withStore((await library()).syncNow);
  if (tally.skipped > 0)
    warn(`Skipped ${plural(tally.skipped, 'row')} on the server that held no valid frame.`);
  return tally;
}

async function share({ stop = false, ...flags }: Flags & { stop?: boolean }): Promise<void> {
  const place = here();
  const { key, root } = place.project;
  if (key === root)
    throw new Error(`${key} has no git remote, and a team knows a project by its remote. Add one first.`);
  if (!stop && settingsAt(place).paused) throw new Error(`${key} is paused. Run \`hive-mind resume\` first.`);
  await (await library()).setSharing(place.dataDir, key, !stop);
  await syncOnce();
  output(flags, { project: key, sharing: !stop }, () => [
    stop
      ? `Your new notes and edits in ${key} are no longer shared. To take back an earlier one, forget it.`
      : `Your accepted notes in ${key} are now proposed to its members, as later ones will be. Prompts and replies never are.`,
  ]);
}

export function addSync(program: Command): void {
  const sync = program.command('sync').description('your other machines and your team, through PostgreSQL');
  addCommand(sync, 'connect [url]', 'use postgres://user@host/database, or the PG* variables').action(
    connect,
  );
  addCommand(sync, 'share', 'propose your notes in this project to its members')
    .option('--stop', 'share no further notes')
    .action(share);
  addCommand(sync, 'now', 'send and receive what has changed').action(async (flags: Flags) => {
    const tally = await syncOnce();
    output(flags, tally, () => [
      `Sent ${plural(tally.sent, 'change')} and received ${tally.received.toLocaleString('en')}.`,
    ]);
  });
  addCommand(sync, 'status', 'show the last success, the backlog and the last error').action(
    (flags: Flags) => {
      const status = readSyncStatus(dataFolder());
      output(flags, { connected: status !== null, ...status }, () =>
        status
          ? [...table(syncRows(status)), '', ...table(projectRows(status))]
          : ['Sync is not connected, and nothing leaves this machine. Run `hive-mind sync connect <url>`.'],
      );
    },
  );
  addCommand(sync, 'disconnect', 'stop syncing and remove the saved password').action(
    async (flags: Flags) => {
      await (await library()).disconnect(dataFolder());
      output(flags, { connected: false }, () => [
        'Disconnected. Your memory stays here, and what was sent stays on the server.',
      ]);
    },
  );
}
