import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { upTo } from './scale.js';
import { installedUser, QUIET } from './user.support.js';

it('says nothing on stdout at a first start with debug logging on, and little with a large memory', async () => {
  const { box, database, importFrames, play } = await installedUser();
  // With its mark left, the database would be missed.
  for (const path of [database, join(box.dataDir, 'memory.created')]) rmSync(path);
  for (const event of ['session-start', 'user-prompt-submit', 'stop', 'pre-compact'] as const)
    expect(await play(event, {}, { HIVE_MIND_DEBUG: '1' })).toMatchObject({
      ...QUIET,
      stderr: expect.any(String),
    });

  await importFrames(
    upTo(500).map((i) => ({ category: 'rule', content: `Rule ${i}: ${`größe ${i} `.repeat(200)}` })),
  );
  const { stdout } = await play('session-start', { session: 'later' });
  const memory: string = JSON.parse(stdout).hookSpecificOutput.additionalContext;
  expect(memory).toContain('Rule ');
  expect(memory.length).toBeLessThanOrEqual(4000);
});
