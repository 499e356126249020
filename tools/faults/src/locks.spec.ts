import { setTimeout as sleep } from 'node:timers/promises';
import { report, scaled, upTo } from './scale.js';
import { holding, installedUser, millisecondsOf, slow } from './user.support.js';

it('recalls and spools under a write lock, says so in status, and stores the frames afterwards', async () => {
  const user = await installedUser();
  await user.ok('remember', 'We chose the walrus queue for billing retries.');
  const release = await holding(user, 'BEGIN IMMEDIATE');
  const held = sleep(scaled(0, 10_000));
  const prompts = upTo(scaled(1, 20)).map((session) =>
    upTo(scaled(1, 10)).map((i) => `prompt ${session} ${i}`),
  );
  try {
    const status = await millisecondsOf(async () =>
      expect(await user.ok('status')).toContain('is locked by another process'),
    );
    const hook = await millisecondsOf(async () =>
      expect(await user.say('Which queue does billing use?')).toMatchObject({
        exit: 0,
        stdout: expect.stringContaining('walrus'),
      }),
    );
    report(`under the lock: a prompt hook ${hook} ms, status ${status} ms`);
    await Promise.all(
      prompts.map(async (own) => {
        for (const prompt of own) expect(await user.say(prompt)).toMatchObject({ exit: 0, stderr: '' });
      }),
    );
    await held;
  } finally {
    await release();
  }
  await user.say('free again');
  const contents = await user.contents();
  expect(contents).toEqual(expect.arrayContaining(prompts.flat()));
  expect(contents).toHaveLength(prompts.flat().length + 3);
  expect(await user.ok('status')).not.toContain('Problem');
});

slow('answers under a lock that shuts out readers too', async () => {
  const user = await installedUser();
  const release = await holding(user, 'PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE');
  try {
    const hook = await millisecondsOf(async () =>
      expect(await user.say('shut out')).toMatchObject({ exit: 0, stdout: '' }),
    );
    const status = await millisecondsOf(async () =>
      expect(await user.ok('status')).toContain('is locked by another process'),
    );
    report(`under an exclusive lock: a prompt hook ${hook} ms, status ${status} ms`);
  } finally {
    await release();
  }
  expect(await user.contents()).toEqual(['shut out']);
});
