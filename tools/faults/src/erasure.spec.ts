import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isErasing } from '@waggle/hive-mind-store/internal';
import { CLI } from '@waggle/hive-mind-testing';
import { canMount, privateMounts } from './mounts.support.js';
import { report, scaled, upTo } from './scale.js';
import {
  expectNoProcessLeft,
  holding,
  installedUser,
  killedAfter,
  killedAtStep,
  millisecondsOf,
  newUser,
  problemsOf,
  slow,
  stepsOf,
  type User,
} from './user.support.js';

const UNFINISHED = /An erasure is unfinished.*hive-mind compact/;
const NOTES_IN_60_MB = 58_000;

/** One term, which the index keeps as it is but for a start that it shares with the term before. */
const wordOf = (i: number) => `${i}zanzibar${i}x`;

/** The files that hold the word, or the end of it in the index. */
function tracesOf({ box }: User, i: number) {
  return readdirSync(box.dataDir, { recursive: true, encoding: 'utf8' }).filter((name) => {
    try {
      return readFileSync(join(box.dataDir, name)).includes(`zibar${i}x`);
    } catch {
      // A folder, or a file that a hook has just renamed.
      return false;
    }
  });
}

async function remember(user: User, i: number) {
  const { id } = (await user.json('remember', `The ${wordOf(i)} plan is off.`)) as { id: number };
  expect(tracesOf(user, i)).not.toEqual([]);
  return String(id);
}

/** The last of them strikes off the record. */
async function stepsOfForget(user: User) {
  // The first also makes the files that later ones find.
  await user.ok('forget', await remember(user, 0));
  return stepsOf(user, ['forget', await remember(user, 0)]);
}

async function withLargeStore() {
  const user = await installedUser();
  await user.ok('import', user.notesFile(scaled(200, NOTES_IN_60_MB)));
  report(`a store of ${Math.round(statSync(user.database).size / 1e6)} MB`);
  return user;
}

describe('a forget that is killed', () => {
  it('is finished by running it again', async () => {
    const user = newUser();
    const steps = await stepsOfForget(user);
    for (const step of scaled(
      [steps],
      upTo(steps).map((i) => i + 1),
    )) {
      const id = await remember(user, step);
      await killedAtStep(step, user, ['forget', id]);
      expect(await user.json('forget', id)).toEqual({ forgotten: [Number(id)], erased: true });
      expect([tracesOf(user, step), await problemsOf(user)]).toEqual([[], '']);
    }
  });

  it('shows in status for as long as it cannot be finished, and no hook tries', async () => {
    const user = await installedUser();
    const steps = await stepsOfForget(user);
    await killedAtStep(steps, user, ['forget', await remember(user, 1)]);
    expect(await user.say('meanwhile')).toMatchObject({ exit: 0, stderr: '' });
    expect(isErasing(user.box.dataDir)).toBe(true);
    const release = await holding(user, 'BEGIN; SELECT count(*) FROM frames');
    expect(await problemsOf(user).finally(release)).toMatch(UNFINISHED);
    await user.ok('compact');
    expect([tracesOf(user, 1), await problemsOf(user)]).toEqual([[], '']);
  });

  slow('at a random moment is finished by any command or job', async () => {
    const user = await withLargeStore();
    const NEXT = [
      'status',
      'log',
      'search plan',
      'config list',
      'inbox list',
      'verify',
      'job digest {"key":"p"}',
    ];
    const first = await remember(user, 0);
    const usual = await millisecondsOf(() => user.ok('forget', first));
    let [halfway, outside] = [0, 0];
    for (let i = 1; halfway < 50; i++) {
      const id = await remember(user, i);
      const args = i % 3 === 0 ? ['forget', '--matching', wordOf(i)] : ['forget', id];
      await killedAfter(usual * Math.random() * (i % 3 === 0 ? 2 : 1), user, [
        process.execPath,
        CLI,
        ...args,
      ]);
      if (isErasing(user.box.dataDir)) {
        await user.run(NEXT[halfway++ % NEXT.length]?.split(' ') ?? []);
      } else {
        outside++;
        // Killed before it had recorded anything, it has changed nothing either.
        if ((await user.run(['show', id])).stdout.includes(wordOf(i))) await user.ok(...args);
      }
      expect([tracesOf(user, i), isErasing(user.box.dataDir)]).toEqual([[], false]);
    }
    report(`${halfway} killed half-way, ${outside} before they began or not at all; one takes ${usual} ms`);
    expect(await problemsOf(user)).toBe('');
    expect(await user.ok('repair')).toContain('is sound');
  });
});

(canMount ? describe : describe.skip)('a forget on a nearly full disk', () => {
  async function onSmallDisk(work: (disk: Awaited<ReturnType<typeof mount>>) => Promise<void>) {
    const disk = await mount();
    await work(disk).finally(disk.end);
  }

  async function mount() {
    const user = newUser();
    user.box.folder('.hive-mind');
    const mounts = await privateMounts(user);
    await mounts.must('mount -t tmpfs -o size=24m none "$DATA"');
    await mounts.cli(`remember The ${wordOf(1)} plan is off.`);
    await mounts.cli(`import ${user.notesFile(scaled(500, 4000))}`);
    return {
      ...mounts,
      leave: (kb: number) =>
        mounts.must(`cat /dev/zero > "$DATA/filler" 2>/dev/null; truncate -s -${kb}K "$DATA/filler"`),
      traces: async () => (await mounts.shell('grep -rl zibar1x "$DATA"')).stdout,
    };
  }

  it.each(scaled([300], [0, 300, 2000, 4000, 6000, 7000, 8000, 12_000]))(
    'with %i KB free is refused with nothing changed, or done',
    (kb) =>
      onSmallDisk(async ({ cli, must, leave, traces }) => {
        await leave(kb);
        const { exit, stderr } = await cli('forget 1');
        report(`${kb} KB free: ${exit === 0 ? 'erased' : 'refused'}`);
        if (exit !== 0) {
          expect(stderr).toMatch(/Nothing was erased: .* too full .* Free \d+ MB/);
          await must('rm "$DATA/filler"');
          expect(await cli('forget 1')).toMatchObject({ exit: 0, stderr: '' });
        }
        expect(await traces()).toBe('');
        expect((await cli('status')).stdout).not.toContain('Problem');
      }),
  );

  slow('that was begun before it filled shows in status until there is room', () =>
    onSmallDisk(async ({ cli, must, leave, traces }) => {
      await must(`mkdir "$DATA/erasing"; echo '{"scrub":true}' > "$DATA/erasing/begun.json"`);
      await leave(300);
      expect((await cli('status')).stdout).toMatch(
        /An erasure is unfinished.*Free \d+ MB.*hive-mind compact/,
      );
      await must('rm "$DATA/filler"');
      expect((await cli('status')).stdout).not.toContain('Problem');
      await cli('forget 1');
      expect(await traces()).toBe('');
    }),
  );
});

it('erases while hooks fire back to back, and loses none of their turns', async () => {
  const user = await withLargeStore();
  const said: string[] = [];
  let [forgetting, slowest] = [true, 0];
  async function fire(lane: number) {
    while (forgetting) {
      const prompt = `prompt ${lane} ${said.length}`;
      said.push(prompt);
      const say = async () => expect(await user.say(prompt)).toMatchObject({ exit: 0, stderr: '' });
      slowest = Math.max(slowest, await millisecondsOf(say));
    }
  }
  async function forgetEach() {
    for (const i of upTo(scaled(1, 50))) {
      expect(await user.json('forget', await remember(user, i))).toMatchObject({ erased: true });
      expect(tracesOf(user, i)).toEqual([]);
    }
  }
  await Promise.all([forgetEach().finally(() => (forgetting = false)), ...upTo(scaled(1, 2)).map(fire)]);
  report(`${said.length} hooks beside the forgets; the slowest took ${slowest} ms`);
  expect(await user.json('status')).toMatchObject({ problems: [] });
  expect((await user.contents()).filter((text) => text.startsWith('prompt'))).toEqual(said.sort());
  await expectNoProcessLeft(user);
});

describe('forget --project', () => {
  it("leaves the project's name in no file, and other projects as they were", async () => {
    const user = await installedUser();
    const cwd = user.box.folder('zanzibar');
    await user.play('user-prompt-submit', { cwd, prompt: 'there', session: 'there' });
    await user.say('here');
    expect(user.box.filesHolding('zanzibar').join()).toContain('context.json');
    expect(await user.run(['forget', '--project', '--yes'], { cwd })).toMatchObject({ exit: 0, stderr: '' });
    expect(user.box.filesHolding('zanzibar')).toEqual([]);
    expect(user.box.filesHolding(user.cwd).join()).toContain('context.json');
    expect(await user.contents()).toEqual(['here']);
  });

  slow('erases 200,000 frames in less than twice the memory that 20,000 take', async () => {
    async function memoryAt(frames: number) {
      const user = newUser();
      await user.ok('import', user.notesFile(frames));
      const size = Math.round(statSync(user.database).size / 1e6);
      const meter = user.box.write(
        'meter.cjs',
        "process.on('exit', () => console.error(JSON.stringify({ ...process.resourceUsage(), ms: performance.now() })))",
      );
      const args = ['-r', meter, CLI, 'forget', '--project', '--yes'];
      const { stderr } = await user.box.spawn(process.execPath, args, { cwd: user.cwd });
      const used = JSON.parse(stderr) as NodeJS.ResourceUsage & { ms: number };
      const cpu = Math.round((used.userCPUTime + used.systemCPUTime) / 1000);
      const mb = Math.round(used.maxRSS / 1024);
      report(`${frames} frames, ${size} MB: ${Math.round(used.ms)} ms, ${cpu} ms of CPU, ${mb} MB of memory`);
      expect([user.box.filesHolding('filler'), await problemsOf(user)]).toEqual([[], '']);
      return mb;
    }
    const [small, large] = [await memoryAt(20_000), await memoryAt(200_000)];
    expect(large / small).toBeLessThan(2);
  });
});
