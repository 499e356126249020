import { closeSync, fstatSync, mkdtempSync, openSync, readSync, realpathSync, rmSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { unlessMissing } from './files.js';
import { errorCode } from './values.js';

export interface CliProcessOptions {
  /** An executable, or a JavaScript file, which is run with this process's Node. */
  cliPath?: string;
  dataDir?: string;
  timeoutMs?: number;
  env?: NodeJS.ProcessEnv;
}

function environment({ env = process.env, dataDir }: CliProcessOptions): NodeJS.ProcessEnv {
  return {
    // Hooks inherit their host's API keys, and the CLI would take one as leave to send text to a remote embedder.
    HIVE_MIND_EMBEDDING_PROVIDER: 'mock',
    HIVE_MIND_NO_RERANK: '1',
    ...env,
    ...(dataDir && { HIVE_MIND_DATA_DIR: dataDir }),
    PATH: [env.PATH, dirname(process.execPath)].filter(Boolean).join(delimiter),
  };
}

/** The CLI exits without flushing, which cuts a pipe at 64 KiB. A nameless file gets everything. */
async function openOutputFile(): Promise<number> {
  const { tmpdir } = await import('node:os');
  const folder = mkdtempSync(join(tmpdir(), 'hive-mind-'));
  const descriptor = openSync(join(folder, 'stdout'), 'w+', 0o600);
  rmSync(folder, { recursive: true, force: true });
  return descriptor;
}

/** Runs hive-mind-cli, never through a shell, and gives its stdout. */
export async function runCli(args: string[], options: CliProcessOptions, cwd?: string): Promise<string> {
  const { cliPath = 'hive-mind-cli', timeoutMs = 30_000 } = options;
  const { spawn } = await import('node:child_process');
  const isScript = /\.[cm]?js$/.test(unlessMissing(() => realpathSync(cliPath)) ?? '');
  const output = await openOutputFile();
  try {
    await new Promise<void>((resolve, reject) => {
      const child = spawn(isScript ? process.execPath : cliPath, isScript ? [cliPath, ...args] : args, {
        cwd,
        env: environment(options),
        stdio: ['ignore', output, 'ignore'],
        // Its own process group, so that the server which it starts ends with it.
        detached: process.platform !== 'win32',
        windowsHide: true,
      });
      const endGroup = (): void => {
        try {
          if (child.pid) process.kill(process.platform === 'win32' ? child.pid : -child.pid, 'SIGKILL');
        } catch {
          // It has already gone.
        }
      };
      const settle = (problem?: string): void => {
        clearTimeout(timer);
        process.off('exit', endGroup);
        if (problem) reject(new Error(`${cliPath} ${problem}`));
        else resolve();
      };
      const timer = setTimeout(() => {
        endGroup();
        settle(`did not answer within ${timeoutMs} ms`);
      }, timeoutMs);
      process.once('exit', endGroup);
      child.on('error', (error) => settle(`cannot be started (${errorCode(error)})`));
      child.on('close', (code, signal) => settle(code === 0 ? undefined : `exited with ${code ?? signal}`));
    });
    const bytes = Buffer.alloc(fstatSync(output).size);
    readSync(output, bytes, 0, bytes.length, 0);
    return bytes.toString();
  } finally {
    closeSync(output);
  }
}
