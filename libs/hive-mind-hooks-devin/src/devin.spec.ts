import { join } from 'node:path';
import {
  hookCommandFor,
  installTool,
  machineOf,
  uninstallTool,
  verifyTool,
} from '@waggle/hive-mind-hooks-core';
import { describeHostStarts, fixturesIn, installedIn, scratchHome } from '@waggle/hive-mind-testing';
import { devinTool } from './index.js';

const fixture = fixturesIn(new URL('../fixtures', import.meta.url));

it("takes the project from the environment, and keeps the turn's last reply rather than a subagent's", async () => {
  const { box, send } = await installedIn(scratchHome(), devinTool);
  const env = { DEVIN_PROJECT_DIR: box.folder('api') };
  await send('user-prompt-submit', fixture('UserPromptSubmit'), env);
  await send('stop', { ...fixture('Stop'), last_assistant_message: 'A subagent found three files.' }, env);
  await send('stop', fixture('Stop'), env);
  expect(box.frames()).toMatchObject([
    { project: env.DEVIN_PROJECT_DIR, content: 'Which database do we use?' },
    { project: env.DEVIN_PROJECT_DIR, content: 'We use SQLite in WAL mode.' },
  ]);
});

it('briefs a new session that has the name of an earlier one, but not a resumed one', async () => {
  const { box, send, turn } = await installedIn(scratchHome(), devinTool);
  await turn({ prompt: 'Pick a queue.', reply: 'We chose the walrus queue.' });
  const start = async (source: string) =>
    (
      await send(
        'session-start',
        { ...fixture('SessionStart'), source },
        { DEVIN_PROJECT_DIR: box.folder('project') },
      )
    ).stdout;
  expect(await start('startup')).toContain('walrus');
  expect(await start('resume')).toBe('');
  expect(await start('startup')).toContain('walrus');
});

it('gives the rules again with the prompt after a compaction', async () => {
  const { play, turn } = await installedIn(scratchHome(), devinTool);
  await turn({ prompt: 'Always use pnpm in this repo.', session: 'earlier' });
  await play('session-start', {});
  expect((await turn({ prompt: 'Add a route.' })).stdout).not.toContain('pnpm');
  await play('pre-compact', {});
  expect((await turn({ prompt: 'Add a health endpoint.' })).stdout).toContain('pnpm');
});

it('follows XDG_CONFIG_HOME, and also uninstalls what was put in ~/.config despite it', async () => {
  const { box } = await installedIn(scratchHome(), devinTool);
  const machine = machineOf({ ...box.env, XDG_CONFIG_HOME: box.folder('xdg') });
  expect(await verifyTool(devinTool, machine)).toMatchObject({ ok: false });
  await installTool(devinTool, machine);
  expect(box.read('xdg/devin/config.json')).toContain('@hive-mind/devin-hooks');
  await uninstallTool(devinTool, machine);
  expect(Object.keys(box.snapshot()).filter((path) => path.includes('devin/'))).toEqual([]);
});

it('on Windows uses APPDATA, and a command that Git Bash leaves whole', () => {
  const env = { APPDATA: '/roaming', HOME: '/home/user' };
  const machine = { ...machineOf(env), platform: 'win32', dataDir: 'C:\\Tool Box' } as const;
  expect(devinTool.paths(machine).configPath).toBe(join('/roaming', 'devin', 'config.json'));
  expect(hookCommandFor(devinTool, 'stop', machine)).toBe(
    'C:/"Tool Box"/runtime/devin/launch.cmd stop "@hive-mind/devin-hooks"',
  );
});

it('stores nothing of an event that names a subagent', async () => {
  const { box, send } = await installedIn(scratchHome(), devinTool);
  await send('user-prompt-submit', { ...fixture('UserPromptSubmit'), agent_id: 'explore-1' });
  expect(box.frames()).toEqual([]);
});

describeHostStarts(devinTool, [
  ['devin acp', 'accepted'],
  ['devin -p Go', 'proposed'],
  ['devin --print Go', 'proposed'],
]);
