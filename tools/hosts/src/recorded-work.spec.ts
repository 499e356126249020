// The readers of the other hosts' records, on what the real programs write as they are killed.
import { join } from 'node:path';
import { cliUser, scratchHome } from '@waggle/hive-mind-testing';
import { createFile, describeHost, type Reply, startMock } from '@waggle/hive-mind-testing/hosts';
import { BUILD, type Cut, expectHandedTo, FILE, FIXED_BUILD, workOnTask } from './cut-off.support.js';

const DRIVERS = {
  'gemini-cli': { args: ['--yolo', '-p'], shell: 'run_shell_command' },
  'qwen-code': { args: ['--yolo', '-p'], shell: 'run_shell_command' },
  'copilot-cli': { args: ['--allow-all-tools', '-p'], shell: 'bash' },
  opencode: { args: ['run'], shell: 'bash' },
  hermes: { args: ['chat', '--yolo', '-q'], shell: 'terminal' },
};

async function installed(host: keyof typeof DRIVERS) {
  const box = scratchHome();
  const user = cliUser(box, box.repository('shop'));
  await user.ok('install', host);
  const { args, shell } = DRIVERS[host];

  const work = (calls: Reply[], cut?: Cut) =>
    workOnTask(user, {
      calls,
      cut,
      isTurn: ({ json }) => JSON.stringify(json.tools ?? []).includes(`"${shell}"`),
      async connect(answer) {
        const mock = await startMock(host, { home: box.home, answer });
        // As the project's settings, because the home's are where the hooks live.
        if (mock.args.length === 0) mock.writeConfig(user.cwd);
        return { ...mock, env: { ...mock.env, PWD: user.cwd }, args: [...mock.args, ...args] };
      },
    });
  const run = (command: string) => ({ tool: shell, input: { command, description: 'Build' } });
  return { ...user, work, run };
}

for (const host of Object.keys(DRIVERS) as (keyof typeof DRIVERS)[])
  describeHost(host, 'a turn that is killed', () => {
    it("is in the next session's first request, and an import then adds nothing", async () => {
      const { box, cwd, json, work, run } = await installed(host);
      await work([createFile(host, join(cwd, FILE)), run(BUILD)], 'SIGKILL');
      await expectHandedTo(host, { box, cwd });
      expect(await json('import')).toMatchObject({ added: 0, known: 3, problems: [] });
    });
  });

describeHost('qwen-code', 'a build that was fixed by a variable', () => {
  it('gets that fix back as it fails again', async () => {
    const { work, run } = await installed('qwen-code');
    await work([BUILD, FIXED_BUILD].map(run));
    const requests = await work([run(BUILD)]);
    expect(requests.slice(0, 2).map((body) => body.includes(FIXED_BUILD))).toEqual([false, true]);
  });
});
