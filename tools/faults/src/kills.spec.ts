import { copyFileSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { FORMAT_VERSION } from '@waggle/hive-mind-store';
import { openDatabase, sqliteBinaryPath } from '@waggle/hive-mind-store/internal';
import { build } from 'esbuild';
import { CLI, hostFiles } from '@waggle/hive-mind-testing';
import { report, scaled, upTo } from './scale.js';
import {
  expectNoProcessLeft,
  installedUser,
  killedAfter,
  killedAtStep,
  millisecondsOf,
  newUser,
  slow,
  stepsOf,
  type User,
} from './user.support.js';

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url).href);

/** Random moments from 0 to 1, one in each of `count` equal stretches. */
const moments = (count: number) => upTo(count).map((i) => (i + Math.random()) / count);

it('loses no frame whose hook had exited, and stores none twice', async () => {
  const user = await installedUser();
  const hook = ['/bin/sh', '-c', `exec ${user.command('user-prompt-submit')}`];
  await user.say('warm');
  const usual = await millisecondsOf(() => user.say('timed'));
  const [exited, killed]: [string[], string[]] = [['warm', 'timed'], []];
  for (let i = 0; killed.length < scaled(4, 80); i++) {
    const prompt = `prompt ${i}`;
    const ended = await killedAfter(
      usual * (0.3 + Math.random()),
      user,
      hook,
      user.payload(prompt, 'one session'),
    );
    (ended ? exited : killed).push(prompt);
  }
  report(`${killed.length} hooks killed, ${exited.length} exited`);
  const contents = await user.contents();
  expect(contents.filter((prompt) => !killed.includes(prompt))).toEqual(exited.sort());
  expect(new Set(contents).size).toBe(contents.length);
  expect(await user.ok('repair')).toContain('is sound');
  await expectNoProcessLeft(user);
});

it('keeps the prompt after one whose hook was killed between its save and its session state', async () => {
  const { box, play, contents } = await installedUser();
  await play('user-prompt-submit', { prompt: 'one' });
  const folder = join(box.dataDir, 'sessions');
  const state = Object.entries(box.snapshot(folder));
  await play('user-prompt-submit', { prompt: 'two' });
  for (const [name, text] of state) box.write(join(folder, name), text);
  await play('user-prompt-submit', { prompt: 'three' });
  expect(await contents()).toEqual(['one', 'three', 'two']);
});

describe('an installer that is killed', () => {
  const TOOLS = scaled(['claude-code', 'codex'], ['claude-code', 'codex', 'hermes', 'openclaw']);
  const CONFIG = '{\r\n\t"theme": "dusk"\r\n}';

  async function userBefore(command: string) {
    const user = newUser();
    user.box.write('.claude/settings.json', CONFIG);
    user.box.write('.hermes/config.yaml', '# mine\nmodel: x\n');
    const before = hostFiles(user.box);
    if (command === 'uninstall') await user.ok('install', ...TOOLS);
    return { user, before };
  }

  it.each(['install', 'uninstall'])(
    'in %s damages no config, and the next run finishes the job',
    async (command) => {
      const args = [command, ...TOOLS];
      const steps = await stepsOf((await userBefore(command)).user, args);
      const chosen = moments(scaled(1, 60)).map((moment) => Math.floor(moment * steps) + 1);
      for (const [i, step] of chosen.entries()) {
        const { user, before } = await userBefore(command);
        expect({ step, ...(await killedAtStep(step, user, args)) }).toMatchObject({ step, exit: 'SIGKILL' });
        expect(JSON.parse(user.box.read('.claude/settings.json')).theme).toBe('dusk');
        if (i % 2 === 1) {
          await user.ok('install', ...TOOLS);
          await user.say('it works');
          expect(await user.contents()).toEqual(['it works']);
        }
        await user.ok('uninstall');
        const left = Object.keys(user.box.snapshot('.hive-mind/runtime'));
        expect({ step, left, files: hostFiles(user.box) }).toEqual({ step, left: [], files: before });
      }
      report(`${command} killed ${chosen.length} times, over ${steps} steps`);
    },
  );
});

it('finishes a killed import when it is run again, with each frame once', async () => {
  const count = scaled(1100, 5000);
  const timed = newUser();
  const usual = await millisecondsOf(() => timed.ok('import', timed.notesFile(count)));
  for (let kills = 0; kills < scaled(1, 20);) {
    const user = newUser();
    const args = ['import', user.notesFile(count)];
    if (await killedAfter(usual * (0.2 + 0.8 * Math.random()), user, [process.execPath, CLI, ...args]))
      continue;
    kills++;
    await user.ok(...args);
    expect(JSON.parse(await user.ok('status', '--json'))).toMatchObject({
      frames: { total: count },
      problems: [],
    });
  }
});

describe('a migration to a later format', () => {
  const STEP = 'ALTER TABLE frames ADD COLUMN later TEXT; UPDATE frames SET later = content';
  const count = scaled(300, 20_000);
  const seed = newUser();
  const later = join(seed.box.root, 'later.cjs');

  /** The store as it is today with one more migration, in a program that opens it. */
  beforeAll(async () => {
    await seed.ok('import', seed.notesFile(count));
    copyFileSync(sqliteBinaryPath(), join(seed.box.root, 'sqlite.node'));
    await build({
      stdin: {
        contents:
          "import { dataFolder, openStore } from '@waggle/hive-mind-store'; openStore(dataFolder()).close();",
        resolveDir: here('.'),
      },
      outfile: later,
      bundle: true,
      platform: 'node',
      conditions: ['@hive-mind/source'],
      define: { 'import.meta': JSON.stringify({ url: `file://${later}` }) },
      plugins: [
        {
          name: 'later-format',
          setup: ({ onLoad }) =>
            onLoad({ filter: /schema\.ts$/ }, ({ path }) => ({
              contents: readFileSync(path, 'utf8').replace(
                /export const FORMAT_VERSION = \d+/,
                `MIGRATIONS.push(${JSON.stringify(STEP)});$& + 1`,
              ),
              loader: 'ts',
            })),
        },
      ],
    });
  });

  function seeded() {
    const user = newUser();
    user.box.write(user.database, readFileSync(seed.database));
    return user;
  }

  async function migrateFromFive({ box, database }: User) {
    for (const ran of await Promise.all(upTo(5).map(() => box.node(later, []))))
      expect(ran).toMatchObject({ exit: 0, stderr: '' });
    const describe = (path: string, column: string) =>
      openDatabase(path).get(
        `SELECT count(${column}) AS count, (SELECT * FROM pragma_user_version) AS format, (SELECT * FROM pragma_quick_check) AS verdict FROM frames`,
      );
    expect(describe(database, 'later')).toEqual({ count, format: FORMAT_VERSION + 1, verdict: 'ok' });
    expect(describe(`${database}.format-${FORMAT_VERSION}.backup`, 'content')).toEqual({
      count,
      format: FORMAT_VERSION,
      verdict: 'ok',
    });
    expect(Object.keys(box.snapshot('.hive-mind')).filter((name) => name.includes('partial'))).toEqual([]);
  }

  it('runs once from five processes, after one backup of the old format', () => migrateFromFive(seeded()));

  it('is finished by the next run when it is killed', async () => {
    const timed = seeded();
    const usual = await millisecondsOf(() => timed.box.node(later, []));
    for (let kills = 0; kills < scaled(1, 20);) {
      const user = seeded();
      if (await killedAfter(usual * Math.random(), user, [process.execPath, later])) continue;
      kills++;
      await migrateFromFive(user);
    }
  });
});

slow('finishes a killed repair when it is run again', async () => {
  const seed = newUser();
  await seed.ok('import', seed.notesFile(200));
  function damaged() {
    const user = newUser();
    const bytes = readFileSync(seed.database);
    truncateSync(user.box.write(user.database, bytes), bytes.length - 8192);
    return user;
  }
  const unharmed = damaged();
  const steps = await stepsOf(unharmed, ['repair']);
  const recovered = await unharmed.contents();
  expect(recovered.length).toBeGreaterThan(150);
  for (const step of upTo(steps).map((i) => i + 1)) {
    const user = damaged();
    await killedAtStep(step, user, ['repair']);
    await user.ok('repair');
    expect({ step, contents: await user.contents() }).toEqual({ step, contents: recovered });
  }
  report(`repair killed at each of its ${steps} steps`);
});
