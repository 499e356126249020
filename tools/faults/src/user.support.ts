import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { claudeCodeTool } from '@waggle/hive-mind-hooks-claude-code';
import type { Frame } from '@waggle/hive-mind-shim-core';
import { databasePath, sqliteBinaryPath } from '@waggle/hive-mind-store/internal';
import { CLI, cliUser, eventually, hooksOf } from '@waggle/hive-mind-testing';
import { isFull, upTo } from './scale.js';

/** For a case that only `npm run test:faults` has time for. */
export const slow = isFull ? it : it.skip;

export const QUIET = { exit: 0, stdout: '', stderr: '' };

/** A user with an empty home. The test's own process never opens their database, so it holds no lock on it. */
export function newUser() {
  const user = cliUser();
  const { box, cwd, ok } = user;
  async function frames(): Promise<Frame[]> {
    const lines = (await ok('export', '--all-projects')).split('\n').filter(Boolean);
    return lines.map((line) => JSON.parse(line));
  }
  const hooks = hooksOf(box, claudeCodeTool);
  return {
    ...user,
    ...hooks,
    database: databasePath(box.dataDir),
    frames,
    contents: async () => (await frames()).map(({ content }) => content).sort(),
    /** A prompt in a session of its own. */
    say: (prompt: string) => hooks.play('user-prompt-submit', { prompt, session: prompt }),
    payload: (prompt: string, session = prompt.slice(0, 50)) =>
      JSON.stringify(claudeCodeTool.samplePayload('user-prompt-submit', { cwd, prompt, reply: '', session })),
    /** Writes a file of distinct notes to import. */
    notesFile: (count: number) =>
      box.write(
        'notes.jsonl',
        upTo(count)
          .map((i) => JSON.stringify({ content: `note ${i} ${'filler '.repeat(40)}end` }))
          .join('\n'),
      ),
  };
}

export type User = ReturnType<typeof newUser>;

export async function installedUser() {
  const user = newUser();
  await user.ok('install', 'claude-code');
  return user;
}

const HOLDER = `const [, binary, path, sql] = process.argv;
const addon = { exports: {} };
process.dlopen(addon, binary);
globalThis.db = new addon.exports.DatabaseSync(path, { timeout: 5000 });
db.exec(sql);
console.log('ready');
process.stdin.resume();`;

/** Runs SQL in another process, which keeps its connection and its locks until the returned function ends it. */
export async function holding({ database, box }: User, sql: string) {
  const child = spawn(process.execPath, ['-e', HOLDER, sqliteBinaryPath(), database, sql], {
    env: box.env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  await Promise.race([once(child.stdout, 'data'), closed]);
  expect(child.exitCode).toBeNull();
  return async () => {
    child.kill('SIGKILL');
    await closed;
  };
}

/** Runs a program and kills it after `ms`. True if it had ended by itself, with exit 0. */
export async function killedAfter(
  ms: number,
  { box, cwd }: User,
  [program = '', ...args]: string[],
  input = '',
) {
  const child = spawn(program, args, { cwd, env: box.env, stdio: ['pipe', 'ignore', 'inherit'] });
  child.stdin.on('error', () => undefined).end(input);
  const timer = setTimeout(() => child.kill('SIGKILL'), ms);
  const [code, signal] = await once(child, 'close');
  clearTimeout(timer);
  expect(signal === 'SIGKILL' ? 0 : code).toBe(0);
  return signal === null;
}

const KILLER = fileURLToPath(new URL('kill-at-step.cjs', import.meta.url).href);

export const killedAtStep = (step: number, { box, cwd }: User, args: string[]) =>
  box.spawn(process.execPath, ['-r', KILLER, CLI, ...args], {
    cwd,
    env: { KILL_AT_STEP: String(step) },
  });

export const stepsOf = async (user: User, args: string[]) =>
  Number(/(\d+) steps/.exec((await killedAtStep(0, user, args)).stderr)?.[1]);

export async function millisecondsOf(work: () => Promise<unknown>) {
  const start = Date.now();
  await work();
  return Date.now() - start;
}

/** Within five seconds no command line names this user's files. Only Linux has a /proc to ask. */
export async function expectNoProcessLeft({ box }: User) {
  function isTheirs(pid: string) {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(box.root);
    } catch {
      return false;
    }
  }
  if (process.platform === 'linux')
    await eventually(() => expect(readdirSync('/proc').filter(isTheirs)).toEqual([]), 5000);
}

/** All that `status` finds wrong, with the memory and with any tool. */
export async function problemsOf({ json }: Pick<User, 'json'>): Promise<string> {
  const { problems, tools } = (await json('status')) as {
    problems: string[];
    tools: { problems: string[] }[];
  };
  return [...problems, ...tools.flatMap((tool) => tool.problems)].join('\n');
}
