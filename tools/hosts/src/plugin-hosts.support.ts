import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, type ScratchHome } from '@waggle/hive-mind-testing';
import { type Answer, runProcess, startMock } from '@waggle/hive-mind-testing/hosts';
import { openTerminal } from './terminal.support.js';

export const HOSTS = {
  pi: {
    headless: ['-p'],
    ready: /mock-model/,
    templates: '.pi/agent/prompts',
    run: (command: string) => ({ tool: 'bash', input: { command } }),
  },
  kilo: {
    headless: ['run', '--auto'],
    ready: /Ask anything/,
    templates: 'api/.kilo/commands',
    run: (command: string) => ({ tool: 'bash', input: { command, description: 'Build' } }),
  },
  cline: {
    headless: ['--act', '--auto-approve', 'true'],
    ready: /mock-model/,
    templates: 'api/.clinerules/workflows',
    run: (command: string) => ({ tool: 'run_commands', input: { commands: [command] } }),
  },
};

export type PluginHost = keyof typeof HOSTS;

interface Place {
  box: ScratchHome;
  cwd: string;
}

/** A mock model, and the arguments with which the host then starts on it. */
export async function connected(host: PluginHost, { box, cwd }: Place, answer: Answer) {
  const mock = await startMock(host, { home: box.home, answer });
  const env = {
    ...mock.env,
    PWD: cwd,
    CLINE_DISABLE_CLINE_PASS_NOTICE: '1',
    CLINE_HUB_PORT: String(await freePort()),
  };
  mock.writeConfig();
  if (host === 'cline') await runProcess(mock.bin, ['auth', ...mock.args], { cwd, env, timeoutMs: 60_000 });
  async function stop() {
    await mock.stop();
    for (const path of Object.keys(mock.config)) rmSync(join(box.home, path));
    // Cline starts a hub that would outlive the test.
    const lock = join(box.home, '.cline/data/locks/hub/production.json');
    if (existsSync(lock)) process.kill(JSON.parse(box.read(lock)).pid);
  }
  return { ...mock, stop, env, args: host === 'cline' ? [] : mock.args };
}

export interface Keyboard {
  type(line: string): Promise<void>;
  until(isDone: () => boolean): Promise<void>;
  requests: string[];
}

/** Lets `use` type at the host, also lines such as `/compact` that store no reply. */
export async function atKeyboard(
  host: PluginHost,
  place: Place,
  answer: Answer,
  use: (keyboard: Keyboard) => Promise<void>,
) {
  const { requests, stop, ...program } = await connected(host, place, answer);
  const { screen, until, type, close } = openTerminal(program, place.cwd);
  try {
    await until(() => HOSTS[host].ready.test(screen().replace(/\s+/g, ' ')));
    await use({ type, until, requests });
  } finally {
    await close().finally(stop);
  }
}
