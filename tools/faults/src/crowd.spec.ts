import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { spoolDepth } from '@waggle/hive-mind-store/internal';
import { report, scaled, upTo } from './scale.js';
import { expectNoProcessLeft, installedUser, newUser, slow } from './user.support.js';

it.each(
  scaled(
    [[12, 1]],
    [
      [64, 1],
      [20, 10],
    ],
  ),
)(
  'stores every frame once when %i sessions send %i prompts each to a store that does not exist yet',
  async (sessions, each) => {
    const user = await installedUser();
    for (const name of readdirSync(user.box.dataDir).filter((file) => file.startsWith('memory.')))
      rmSync(join(user.box.dataDir, name));
    const prompts = upTo(sessions).map((session) => upTo(each).map((i) => `prompt ${session} ${i}`));
    await Promise.all(
      prompts.map(async (own) => {
        for (const prompt of own) expect(await user.say(prompt)).toMatchObject({ exit: 0, stderr: '' });
      }),
    );
    report(`${sessions * each} hooks, ${spoolDepth(user.box.dataDir)} frames left in the spool`);
    expect(await user.contents()).toEqual(prompts.flat().sort());
    expect(await user.ok('status')).not.toContain('Problem');
    await expectNoProcessLeft(user);
  },
);

slow('keeps every prompt that is typed during a long import', async () => {
  const user = await installedUser();
  const count = 100_000;
  let importing = true;
  const imported = user.ok('import', user.notesFile(count)).finally(() => (importing = false));
  let [typed, spooled] = [0, 0];
  while (importing) {
    expect(await user.say(`typed ${typed++}`)).toMatchObject({ exit: 0, stderr: '' });
    if (spoolDepth(user.box.dataDir) > 0) spooled++;
  }
  await imported;
  report(`${typed} prompts during an import of ${count} frames, ${spooled} spooled`);
  expect(JSON.parse(await user.ok('status', '--json')).frames.total).toBe(count + typed);
});

it('comes to no harm from installs that run at once', async () => {
  for (let round = 0; round < scaled(1, 10); round++) {
    const { box, ok } = newUser();
    box.write('.claude/settings.json', '{"theme":"dusk"}');
    const before = box.snapshot('.claude');
    await Promise.all(upTo(scaled(2, 4)).map(() => ok('install', 'claude-code')));
    expect(JSON.parse(box.read('.claude/settings.json')).hooks.Stop).toHaveLength(1);
    await Promise.all(upTo(2).map(() => ok('uninstall', 'claude-code')));
    expect(box.snapshot('.claude')).toEqual(before);
  }
});
