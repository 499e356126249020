import { existsSync } from 'node:fs';
import {
  addCommand,
  output,
  print,
  stagedCliPath,
  UsageError,
  warn,
} from '@waggle/hive-mind-hooks-core/internal';
import type { Frame } from '@waggle/hive-mind-shim-core';
import { plural, visibleLine } from '@waggle/hive-mind-shim-core/internal';
import { dataFolder, eachFrame } from '@waggle/hive-mind-store';
import { isFromColleague, readSyncStatus, replica, settingsAt } from '@waggle/hive-mind-store/internal';
import type { Tally } from '@waggle/hive-mind-sync';
import type { Command } from 'commander';
import { agrees } from '../arguments.js';
import { table } from '../format.js';
import { here, withStore } from '../place.js';
import { oldSchemaLine, projectRows, syncRows } from '../sync-report.js';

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
  const { formerRole, ...outbox } = await withStore((store) => ({
    ...replica.describeOutbox(store),
    formerRole: replica.lastRole(store),
  }));
  const { server, role, encrypted, createdSchema, raisedSchema, oldSchema, teams } = connected;
  const rows = projectRows({ ...outbox, teams });
  if (formerRole !== undefined && formerRole !== role)
    warn(
      `This memory was synced as ${formerRole}. It will now be merged with that of ${role}, for good. If that is another person, run \`hive-mind sync disconnect\` before your next turn.`,
    );
  if (connected.restricted === false && !connected.ownsSchema)
    warn(
      `The role ${role} bypasses row-level security, so it can read everyone's private frames. That is fine if you alone use this database. In a team, sync as a role made with a plain CREATE ROLE.`,
    );
  if (connected.unrestrictedRoles?.length)
    warn(
      `Besides superusers and the schema's owner, these roles bypass row-level security and can read all that you send: ${connected.unrestrictedRoles.join(', ')}. An administrator can take BYPASSRLS from them, or from a role that they are in.`,
    );
  output(flags, { ...connected, ...outbox }, () => [
    `Connected to ${server}, ${encrypted ? 'with' : 'without'} TLS.`,
    ...(createdSchema
      ? ['Created the schema hive_mind. This role owns it, and can read all that is in it.']
      : []),
    ...(connected.ownsSchema && !createdSchema
      ? ['This role owns the schema, and can read all that is in it.']
      : []),
    ...(raisedSchema
      ? [
          `Raised the schema hive_mind to version ${raisedSchema}. Older releases stop syncing until they are upgraded.`,
        ]
      : []),
    ...(oldSchema ? [`Sync works, but ${oldSchemaLine(oldSchema)}.`] : []),
    '',
    'Your prompts, replies and notes will be sent, for your own other machines. Colleagues get only notes, in',
    'projects where you have run `hive-mind sync share`. To keep a project here, run `hive-mind pause` in it.',
    ...(rows.length > 0 ? ['', ...table(rows)] : []),
    '',
    existsSync(stagedCliPath(dataDir))
      ? 'Sending begins after your next turn, or with `hive-mind sync now`.'
      : 'Run `hive-mind sync now` to send, and `hive-mind install` to sync in the background.',
  ]);
}

async function syncOnce(): Promise<Tally> {
  const tally = await withStore((await library()).syncNow);
  if (tally.skipped > 0)
    warn(
      `Skipped ${plural(tally.skipped, 'row')} on the server that this release cannot read. An upgrade will try again.`,
    );
  return tally;
}

/** Shows the notes that sharing would send, and on a terminal asks first. */
async function preview({ json, yes }: Flags & { yes?: boolean }): Promise<Frame[]> {
  const notes = await withStore((store, { project }) =>
    [...eachFrame(store, { project, global: false, kind: 'note', status: 'accepted' })].filter(
      (note) => !isFromColleague(note),
    ),
  );
  const lines = [
    `Your colleagues will get ${plural(notes.length, 'note')} now, and every later one:`,
    ...notes.map(({ id, content }) => `  #${id} ${visibleLine(content)}`),
  ];
  if (!json) print(...lines, '');
  if (process.stdin.isTTY && !yes && !json && !(await agrees('Share them?')))
    throw new Error('Nothing was shared.');
  return notes;
}

async function share({ stop = false, ...flags }: Flags & { stop?: boolean; yes?: boolean }): Promise<void> {
  const place = here();
  const { key, root } = place.project;
  if (key === root)
    throw new Error(`${key} has no git remote, and a team knows a project by its remote. Add one first.`);
  if (!stop && settingsAt(place).paused) throw new Error(`${key} is paused. Run \`hive-mind resume\` first.`);
  // The server shares the notes as it has them, which may be from before one was archived or forgotten.
  if (!stop) await syncOnce();
  const notes = stop ? undefined : (await preview(flags)).map(({ id, content }) => ({ id, content }));
  await (await library()).setSharing(place.dataDir, key, !stop);
  await syncOnce();
  output(flags, { project: key, sharing: !stop, notes }, () =>
    stop
      ? [
          `Your new notes and edits in ${key} are no longer shared. To take back an earlier one, archive or forget it.`,
        ]
      : [
          `Your accepted notes in ${key} are now proposed to its members, as later ones will be.`,
          'Whole prompts and replies never are, but the rules and decisions drawn from them are notes.',
          'To review those before they go, run `hive-mind config set proposeLearnings true`.',
        ],
  );
}

export function addSync(program: Command): void {
  const sync = program.command('sync').description('your other machines and your team, through PostgreSQL');
  addCommand(sync, 'connect [url]', 'use postgres://user@host/database, or the PG* variables').action(
    connect,
  );
  addCommand(sync, 'share', 'propose your notes in this project, those drawn from turns too, to its members')
    .option('--stop', 'share no further notes')
    .option('--yes', 'do not ask first')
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
