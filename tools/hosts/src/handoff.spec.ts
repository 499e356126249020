import { join } from 'node:path';
import { cliUser, scratchHome } from '@waggle/hive-mind-testing';
import { createFile, describeHost, type Reply, runTurn, startMock } from '@waggle/hive-mind-testing/hosts';
import { BUILD, type Cut, ERROR, expectHandedTo, FILE, FIXED_BUILD, workOnTask } from './cut-off.support.js';

const DRIVERS = {
  'claude-code': {
    args: '-p --permission-mode acceptEdits --allowedTools Bash --'.split(' '),
    edit: (cwd: string) => createFile('claude-code', join(cwd, FILE)),
    run: (command: string) => ({ tool: 'Bash', input: { command } }),
  },
  codex: {
    args: 'exec --dangerously-bypass-hook-trust --sandbox danger-full-access --'.split(' '),
    edit: () => createFile('codex', FILE),
    run: (cmd: string) => ({ tool: 'exec_command', input: { cmd } }),
  },
};

async function installed() {
  const box = scratchHome();
  const user = cliUser(box, box.repository('shop'));
  await user.ok('install', 'claude-code', 'codex');

  const work = (host: keyof typeof DRIVERS, calls: Reply[], cut?: Cut) =>
    workOnTask(user, {
      calls,
      cut,
      isTurn: ({ json }) => Array.isArray(json.tools) && json.tools.length > 0,
      async connect(answer) {
        const mock = await startMock(host, { home: box.home, answer });
        const env = { ...mock.env, CLAUDE_CODE_MAX_RETRIES: '0' };
        return { ...mock, env, args: [...mock.args, ...DRIVERS[host].args] };
      },
    });
  return { ...user, work };
}

describeHost(['claude-code', 'codex'], 'a turn that is cut off', () => {
  it.each([
    ['claude-code', '429', 'codex', 'rate or usage limit'],
    ['claude-code', 'SIGKILL', 'codex', 'was cut off'],
    ['codex', '429', 'claude-code', 'rate or usage limit'],
    ['codex', 'SIGKILL', 'claude-code', 'was cut off'],
  ] as const)('in %s by a %s is in the first request of %s', async (from, cut, to, ending) => {
    const { box, cwd, work } = await installed();
    await work(from, [DRIVERS[from].edit(cwd), DRIVERS[from].run(BUILD)], cut);
    await expectHandedTo(to, { box, cwd }, { ending });
  });
});

describeHost(['claude-code', 'codex'], 'a build that was fixed by a variable', () => {
  it('gets that fix back in later sessions, on the next failure and for the pasted error', async () => {
    const { box, cwd, work } = await installed();
    await work('codex', [BUILD, FIXED_BUILD].map(DRIVERS.codex.run));
    const requests = await work('claude-code', [DRIVERS['claude-code'].run(BUILD)]);
    expect(requests.map((body) => body.includes(FIXED_BUILD))).toEqual([false, true]);
    const prompt = `I get "Error: ${ERROR}", why?`;
    expect(
      (await runTurn('codex', { home: box.home, cwd, prompt, reply: 'Set it.' })).requests.join(),
    ).toContain(FIXED_BUILD);
  });
});
