import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { ScratchHome } from './scratch-home.js';

export interface RunningViewer {
  url: URL;
  /** Presses Ctrl-C, and gives the exit code. */
  stop(): Promise<number | null>;
}

/** Runs `hive-mind ui` from a built CLI, until it has printed its address. */
export async function startViewer(
  box: ScratchHome,
  cli: string,
  cwd: string,
  flags = ['--no-open', '--port', '0'],
): Promise<RunningViewer> {
  const child = spawn(join(box.root, 'bin/node'), [cli, 'ui', ...flags], {
    cwd,
    env: box.env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  for await (const line of createInterface(child.stdout)) {
    const [address] = /http:\S+/.exec(line) ?? [];
    if (address)
      return { url: new URL(address), stop: () => (child.kill('SIGINT'), exited.then(([code]) => code)) };
  }
  throw new Error('`hive-mind ui` ended without printing an address.');
}
