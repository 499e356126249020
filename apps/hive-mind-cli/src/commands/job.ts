import { dataFolder } from '@waggle/hive-mind-store';
import { refreshDigest } from '@waggle/hive-mind-store/internal';
import type { Command } from 'commander';
import { runRecorded } from '../jobs/record.js';
import { syncForAnInterval } from '../jobs/sync.js';
import { withStore } from '../place.js';

/** What hooks start in the background. It is hidden from people, but older hooks go on calling it. */
export function addJob(program: Command): void {
  const job = program.command('job', { hidden: true });
  job
    .command('digest <project>')
    .action((project: string) =>
      runRecorded(dataFolder(), 'digest', () =>
        withStore((store) => refreshDigest(store, JSON.parse(project))),
      ),
    );
  job.command('sync').action(() => syncForAnInterval(dataFolder()));
  job.command('learn <session>').action(async (session: string) => {
    const { learn } = await import('../jobs/learn.js');
    await runRecorded(dataFolder(), 'learn', () => withStore((store) => learn(store, JSON.parse(session))));
  });
}
