import { existsSync, rmSync } from 'node:fs';
import { scratchHome } from '@waggle/hive-mind-testing';
import { runRecorded } from './record.js';

it('does not bring back a data folder that was removed under a job', async () => {
  const dataDir = scratchHome().folder('data');
  await runRecorded(dataDir, 'digest', async () => {
    rmSync(dataDir, { recursive: true });
    throw new Error('it is gone');
  });
  expect(existsSync(dataDir)).toBe(false);
});
