import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import type { ScratchHome } from '@waggle/hive-mind-testing';
import { type HostName, startMock } from '@waggle/hive-mind-testing/hosts';

const PATIENCE_MS = 90_000;

interface Session {
  box: ScratchHome;
  cwd: string;
  /** What the host shows once it takes input. */
  ready: RegExp;
  /** The lines that make the host ask its model, but give no reply to store. */
  unanswered?: string[];
}

/** Starts a real host in a terminal from util-linux's `script`. */
export function openTerminal(
  { bin, args, env }: Pick<Awaited<ReturnType<typeof startMock>>, 'bin' | 'args' | 'env'>,
  cwd: string,
) {
  const command = `stty cols 120 rows 40; exec "$HOST_BIN" ${args.join(' ')}`;
  const terminal = spawn('script', ['-qfc', command, '/dev/null'], {
    cwd,
    env: { ...env, HOST_BIN: bin, PWD: cwd, TERM: 'xterm-256color' },
  });
  const closed = once(terminal, 'close');
  let output = '';
  terminal.stdout.setEncoding('utf8').on('data', (text: string) => (output += text));
  const screen = (): string => stripVTControlCharacters(output);
  return {
    screen,
    async until(isDone: () => boolean): Promise<void> {
      for (const giveUp = Date.now() + PATIENCE_MS; !isDone(); await sleep(250))
        if (Date.now() > giveUp)
          throw new Error(`${bin} is stuck at:\n${screen().replace(/\s+/g, ' ').slice(-2000)}`);
    },
    async type(line: string): Promise<void> {
      // Keys that arrive together are taken for a paste, in which Enter sends nothing.
      for (const keys of [line, '\r']) {
        await sleep(2000);
        terminal.stdin.write(keys);
      }
    },
    /** The host ends when its terminal does. */
    async close(): Promise<void> {
      terminal.kill('SIGKILL');
      await closed;
    },
  };
}

/** Types each line at a real host, and waits until its reply is stored. */
export async function typeInTerminal(
  host: HostName,
  { box, cwd, ready, unanswered = [] }: Session,
  lines: string[],
): Promise<{ screen: string; requests: string[] }> {
  const mock = await startMock(host, { home: box.home, answer: ({ index }) => `Reply ${index}.` });
  // As the project's settings, because the home's are where the hooks live.
  if (mock.args.length === 0) mock.writeConfig(cwd);
  const { screen, until, type, close } = openTerminal(mock, cwd);
  const replies = (): number => box.frames().filter(({ kind }) => kind === 'reply').length;
  try {
    await until(() => ready.test(screen()));
    for (const line of lines) {
      const count = unanswered.includes(line) ? () => mock.requests.length : replies;
      const before = count();
      await type(line);
      await until(() => count() > before);
    }
    return { screen: screen(), requests: mock.requests };
  } finally {
    await close().finally(mock.stop);
  }
}
