import { dataFolder, refreshDigest } from '@waggle/hive-mind-store';
import type { Command } from 'commander';
import { runRecorded } from '../jobs/record.js';
import { withStore } from '../place.js';

/** What hooks start in the background. It is hidden, and no part of the public command line. */
export function addJob(program: Command): void {
  const job = program.command('job', { hidden: true });
  job
    .command('digest <project>')
    .action((project: string) =>
      runRecorded(dataFolder(), 'digest', () =>
        withStore((store) => refreshDigest(store, JSON.parse(project))),
      ),
    );
  job.command('learn <session>').action(async (session: string) => {
    const { learn } = await import('../jobs/learn.js');
    await runRecorded(dataFolder(), 'learn', () => withStore((store) => learn(store, JSON.parse(session))));
  });
}
