import { spawn } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export type Environment = Record<string, string>;

export interface Outcome {
  /** The exit code; else the signal's name, `timeout`, or why the program did not start. */
  exit: number | string;
  stdout: string;
  stderr: string;
}

export interface ProcessOptions {
  cwd: string;
  /** The whole environment: nothing is inherited. */
  env: Environment;
  timeoutMs: number;
}

/** An environment made from nothing, so that no real key or config folder reaches a host. */
export function bareEnvironment(home: string, programFolders: string[]): Environment {
  const temp = join(home, 'tmp');
  mkdirSync(temp, { recursive: true });
  const path = [...programFolders, '/usr/bin', '/bin'].join(delimiter);
  return { HOME: home, TMPDIR: temp, PATH: path, NO_COLOR: '1' };
}

export interface Job {
  /** Grows while the program runs. */
  output: Omit<Outcome, 'exit'>;
  ended: Promise<Outcome>;
  kill(signal: NodeJS.Signals): void;
}

function start(bin: string, args: string[], options: ProcessOptions, ownGroup: boolean): Job {
  const { cwd, env, timeoutMs } = options;
  const child = spawn(bin, args, { cwd, env, detached: ownGroup, stdio: ['ignore', 'pipe', 'pipe'] });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (output.stderr += text));

  function kill(signal: NodeJS.Signals): void {
    try {
      if (ownGroup && child.pid !== undefined) process.kill(-child.pid, signal);
      else child.kill(signal);
    } catch {
      // It has ended already.
    }
  }

  const ended = new Promise<Outcome>((resolve) => {
    const timer = setTimeout(() => {
      kill('SIGKILL');
      child.stdout.destroy();
      child.stderr.destroy();
      finish('timeout');
    }, timeoutMs);
    function finish(exit: Outcome['exit']): void {
      clearTimeout(timer);
      resolve({ exit, ...output });
    }
    child.on('error', (error) => finish(error.message));
    child.on('close', (code, signal) => finish(code ?? String(signal)));
  });
  return { output, ended, kill };
}

/** Runs in a process group of its own, because most hosts are a wrapper script around the real program. */
export function runProcess(bin: string, args: string[], options: ProcessOptions): Promise<Outcome> {
  return start(bin, args, options, true).ended;
}

/** A server never ends by itself, so it stays in our process group, where Ctrl-C reaches it. */
export function startServer(bin: string, args: string[], options: ProcessOptions): Job {
  return start(bin, args, options, false);
}
