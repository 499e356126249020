import {
  chmodSync,
  copyFileSync,
  cpSync,
  linkSync,
  renameSync,
  rmSync,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { sqliteBinaryPath } from '@waggle/hive-mind-store/internal';
import { CLI } from '@waggle/hive-mind-testing';
import { contentsOf, newUser } from './cli.support.js';

const DECISION = { prompt: 'Which queue for billing?', reply: 'We chose the walrus queue for billing.' };
const LATER = { session: 'later', prompt: 'Tune the billing queue' };

it('installs into the tools that it detects, and carries a decision from one to the other', async () => {
  const { box, ok, json, claude, codex } = newUser();
  ['.claude', '.codex'].forEach((folder) => box.folder(folder));
  expect(await ok('install')).toContain('/hooks');
  await claude.turn(DECISION);
  expect((await codex.play('user-prompt-submit', LATER)).stdout).toContain('walrus');
  const { tools } = await json('status');
  expect(tools.filter((tool) => tool.installed)).toMatchObject([
    { tool: 'claude-code', detected: true, lastRun: expect.any(String), problems: [] },
    {
      tool: 'codex',
      detected: true,
      lastRun: expect.any(String),
      problems: [expect.stringMatching(/^untrusted: .*\/hooks in Codex/)],
    },
  ]);
  await ok('uninstall');
  expect([box.snapshot('.claude'), box.snapshot('.codex'), box.snapshot('.hive-mind/runtime')]).toEqual([
    {},
    {},
    {},
  ]);
});

it('registers once for both codex and codex-desktop', async () => {
  const { box, ok, json } = newUser();
  expect(await json('install', 'codex', 'codex-desktop')).toHaveLength(1);
  await ok('install', 'codex-desktop');
  expect(JSON.parse(box.read('.codex/hooks.json')).hooks.Stop).toHaveLength(1);
});

it("installs the other tools when one's config is broken, and fails", async () => {
  const { box, run } = newUser();
  box.write('.claude/settings.json', '{\n"theme": dusk}');
  expect(await run(['install', 'claude-code', 'codex'])).toMatchObject({
    exit: 1,
    stderr: expect.stringMatching(/settings\.json: line 2/),
  });
  expect(box.read('.codex/hooks.json')).toContain('hive-mind');
});

it.each([
  [['install', 'nonesuch'], 2, 'claude-code'],
  [['install'], 1, 'No AI tool was detected'],
  [['install', 'codex', '--hook-timeout', '0.5'], 2, 'whole number'],
  [['verify', 'codex'], 1, 'not installed'],
  [['serch'], 2, 'search'],
  [['search', 'x', '--since', '2026-02-30'], 2, '--since'],
  [['forget'], 2, 'frame ids'],
  [['config', 'set', 'recall', 'sometimes'], 2, 'every-prompt'],
])('answers %j with exit %i and the next step, and leaves the home empty', async (args, exit, hint) => {
  const { box, run } = newUser();
  const ran = await run(args);
  expect([ran.exit, ran.stdout + ran.stderr]).toEqual([exit, expect.stringContaining(hint)]);
  expect(ran.stderr).not.toMatch(/^\s+at /m);
  expect(box.snapshot()).toEqual({ 'project/': '' });
});

it('goes on capturing when the Node and the package that installed it are gone', async () => {
  const { box, claude } = newUser();
  const [one, two, link] = ['Cellar/node/1/bin/node', 'Cellar/node/2/bin/node', 'bin/node'].map((path) =>
    join(box.folder(dirname(path)), 'node'),
  );
  try {
    linkSync(process.execPath, one);
  } catch {
    copyFileSync(process.execPath, one);
  }
  symlinkSync(one, link);
  cpSync(dirname(CLI), box.folder('npx/dist'), { recursive: true });
  copyFileSync(sqliteBinaryPath(), join(box.home, 'npx/dist/sqlite.node'));
  await box.spawn(link, [join(box.home, 'npx/dist/hive-mind.cjs'), 'install', 'claude-code'], {
    env: { PATH: '/nowhere' },
  });
  renameSync(one, two);
  for (const gone of [join(box.home, 'Cellar/node/1'), join(box.home, 'npx'), link])
    rmSync(gone, { recursive: true });
  symlinkSync(two, link);

  await claude.turn(DECISION, { PATH: '/nowhere' });
  expect(box.frames()).toHaveLength(2);
  const launcher = join(box.dataDir, 'runtime/claude-code/launch');
  expect((await box.spawn('/bin/sh', [launcher, '--which-node'], { env: { PATH: '/nowhere' } })).stdout).toBe(
    `${link}\n`,
  );
});

it('gives a Node that is newer than the install no option that it may lack', async () => {
  const { box, ok, claude } = newUser();
  await ok('install', 'claude-code');
  const newer = box.write('newer-node', `#!/bin/sh\necho "$1 $2" > ${box.home}/options`);
  chmodSync(newer, 0o755);
  const launcher = '.hive-mind/runtime/claude-code/launch';
  box.write(launcher, box.read(launcher).replace(process.execPath, newer));
  await claude.play('stop', {});
  expect(box.read('options')).toMatch(/^--v8-pool-size=1 \/.*load\.cjs/);
  utimesSync(newer, 1, 1);
  await claude.play('stop', {});
  expect(box.read('options')).toContain('--min-semi-space-size');
});

it('shows in a dry run, and counts in verify, every hook that it registers', async () => {
  const { box, ok } = newUser();
  const planned = (await ok('install', 'claude-code', '--dry-run')).match(/hook: /g);
  await ok('install', 'claude-code');
  const registered = box.read('.claude/settings.json').match(/"command": /g)?.length ?? 0;
  expect(planned).toHaveLength(registered);
  expect(await ok('verify', 'claude-code')).toContain(`${registered} hooks in`);
});

describe('--cli-path', () => {
  it('sends memory through the external CLI, under the same command and with more time, until it is turned off', async () => {
    const { box, ok, json, claude } = newUser();
    await ok('install', 'claude-code');
    const commands = box.read('.claude/settings.json');
    const spy = box.write(
      'spy.cjs',
      `require('fs').appendFileSync(__dirname + '/calls', process.argv[4] + ' '); require(${JSON.stringify(CLI)});`,
    );
    await ok('install', 'claude-code', '--cli-path', spy);
    await ok('install', 'claude-code');
    expect(box.read('.claude/settings.json')).toBe(commands.replaceAll('"timeout": 5', '"timeout": 20'));

    await claude.turn(DECISION);
    expect((await claude.play('user-prompt-submit', LATER)).stdout).toContain('walrus');
    expect(box.read('calls')).toBe('save_memory recall_memory save_memory save_memory recall_memory ');
    expect(contentsOf(await json('log'))).toEqual([LATER.prompt, DECISION.reply, DECISION.prompt]);
    expect(await ok('status')).toMatch(/memory goes to .*spy\.cjs.* lacks/);

    await ok('install', 'claude-code', '--no-cli-path');
    expect(await ok('status')).not.toContain('spy.cjs');
    expect(box.read('.claude/settings.json')).toBe(commands);
  });

  it('has verify name --hook-timeout when the CLI is too slow for the one that was chosen', async () => {
    const { box, ok, run } = newUser();
    const slow = box.write('slow.cjs', `setTimeout(() => require(${JSON.stringify(CLI)}), 500);`);
    await ok('install', 'claude-code', '--hook-timeout', '1');
    await ok('install', 'claude-code', '--cli-path', slow);
    expect((await run(['verify'])).stdout).toMatch(/deadline of 400 ms.*install claude-code --hook-timeout/);
  });

  it('is named by verify when it cannot be reached, and the turn waits for it', async () => {
    const { box, ok, run, claude } = newUser();
    expect(await ok('install', 'claude-code', '--cli-path', join(box.home, 'late.cjs'))).toContain(
      'does not exist',
    );
    expect(await run(['verify'])).toMatchObject({
      exit: 1,
      stdout: expect.stringMatching(/fail +--cli-path: .*late\.cjs/),
    });
    expect(await claude.play('stop', DECISION)).toMatchObject({ exit: 0, stdout: '' });
    box.write('late.cjs', `require(${JSON.stringify(CLI)});`);
    await claude.play('stop', { reply: 'Back again.' });
    expect(box.contents().sort()).toEqual(['Back again.', DECISION.reply]);
  });
});

it('shows in the demo what Codex would receive, and leaves nothing behind', async () => {
  const { box, ok } = newUser();
  expect(await ok('demo')).toMatch(/<hive-mind-memory>[^]*claude-code #\d+ .*SKIP LOCKED/);
  expect([box.snapshot(), box.snapshot(box.env.TMPDIR)]).toEqual([{ 'project/': '' }, {}]);
});
