import { spawn, type SpawnOptions } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { HookTool, Machine } from '@waggle/hive-mind-hooks-core';
import { errorCode } from '@waggle/hive-mind-shim-core/internal';

const MAX_OUTPUT_CHARS = 16_000_000;

/** What any program needs in order to start and to reach the network. */
const BASIC_VARIABLES =
  `PATH HOME USER LOGNAME LANG TMPDIR USERPROFILE APPDATA LOCALAPPDATA SystemRoot ComSpec PATHEXT TEMP
  HTTP_PROXY HTTPS_PROXY NO_PROXY http_proxy https_proxy no_proxy NODE_EXTRA_CA_CERTS SSL_CERT_FILE`.split(
    /\s+/,
  );

/** Gives a program's stdout. At the time limit it ends the program with all that it has started. */
function capture(
  program: string,
  args: string[],
  options: SpawnOptions,
  timeoutMs: number,
  input = '',
): Promise<string> {
  const hasGroups = process.platform !== 'win32';
  const child = spawn(program, args, {
    ...options,
    stdio: ['pipe', 'pipe', 'ignore'],
    detached: hasGroups,
    windowsHide: true,
  });
  let output = '';
  child.stdout
    .setEncoding('utf8')
    .on('data', (text: string) => (output += output.length < MAX_OUTPUT_CHARS ? text : ''));
  child.stdin.on('error', () => undefined).end(input);
  let timer: NodeJS.Timeout | undefined;
  return new Promise<string>((resolve, reject) => {
    timer = setTimeout(() => {
      reject(new Error(`${program} did not answer within ${timeoutMs / 1000} s`));
      child.stdout.destroy();
      try {
        if (child.pid) process.kill(hasGroups ? -child.pid : child.pid, 'SIGKILL');
      } catch {
        // It has ended, and a process that it left behind held its output open.
      }
    }, timeoutMs);
    child.on('error', (error) => reject(new Error(`${program} cannot be started (${errorCode(error)})`)));
    child.on('close', (code) =>
      code === 0
        ? resolve(output)
        : reject(new Error(`${program} exited with ${code}; check that it is up to date and logged in`)),
    );
  }).finally(() => clearTimeout(timer));
}

/** Puts one question to the user's own tool, in an empty folder, and gives its answer. */
export async function askModel(
  tool: HookTool,
  machine: Machine,
  question: string,
  timeoutMs: number,
): Promise<string> {
  const { executable } = tool;
  const headless = tool.headless?.(machine);
  if (!executable || !headless) throw new Error(`${tool.displayName} cannot be run without a terminal`);
  const allowed = [...BASIC_VARIABLES, ...headless.variables].map((name) => [name, machine.env[name]]);
  // HIVE_MIND_OFF keeps this turn out of memory even where the tool runs its hooks all the same.
  const env = { ...Object.fromEntries(allowed), HIVE_MIND_OFF: '1' };
  const cwd = mkdtempSync(join(tmpdir(), 'hive-mind-learn-'));
  const run = (args: string[], input?: string): Promise<string> =>
    capture(executable, args, { cwd, env }, timeoutMs, input);
  try {
    return await run(await headless.args(run, cwd), question);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
