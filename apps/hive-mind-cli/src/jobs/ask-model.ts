import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { HookTool, Machine } from '@waggle/hive-mind-hooks-core';
import { errorCode } from '@waggle/hive-mind-shim-core';

const MAX_ANSWER_CHARS = 100_000;

/** What any program needs in order to start and to reach the network. */
const BASIC_VARIABLES =
  `PATH HOME USER LOGNAME LANG TMPDIR USERPROFILE APPDATA LOCALAPPDATA SystemRoot ComSpec PATHEXT TEMP
  HTTP_PROXY HTTPS_PROXY NO_PROXY http_proxy https_proxy no_proxy NODE_EXTRA_CA_CERTS SSL_CERT_FILE`.split(
    /\s+/,
  );

/** Puts one question to the user's own tool, in an empty folder, and gives its answer. */
export async function askModel(
  tool: HookTool,
  machine: Machine,
  question: string,
  timeoutMs: number,
): Promise<string> {
  const { executable, headless } = tool;
  if (!executable || !headless) throw new Error(`${tool.displayName} cannot be run without a terminal`);
  const { args, variables } = headless(machine);
  const allowed = [...BASIC_VARIABLES, ...variables].map((name) => [name, machine.env[name]]);
  const cwd = mkdtempSync(join(tmpdir(), 'hive-mind-learn-'));
  const isPosix = machine.platform !== 'win32';
  // HIVE_MIND_OFF keeps this turn out of memory even where the tool runs its hooks all the same.
  const env = { ...Object.fromEntries(allowed), HIVE_MIND_OFF: '1' };
  const child = spawn(executable, args, {
    cwd,
    env,
    stdio: ['pipe', 'pipe', 'ignore'],
    detached: isPosix,
    windowsHide: true,
  });
  let answer = '';
  child.stdout
    .setEncoding('utf8')
    .on('data', (text: string) => (answer = (answer + text).slice(0, MAX_ANSWER_CHARS)));
  child.stdin.on('error', () => undefined).end(question);
  let timer: NodeJS.Timeout | undefined;
  return new Promise<string>((resolve, reject) => {
    timer = setTimeout(() => {
      reject(new Error(`${executable} did not answer within ${timeoutMs / 1000} s`));
      if (child.pid) process.kill(isPosix ? -child.pid : child.pid, 'SIGKILL');
    }, timeoutMs);
    child.on('error', (error) => reject(new Error(`${executable} cannot be started (${errorCode(error)})`)));
    child.on('close', (code) =>
      code === 0
        ? resolve(answer)
        : reject(new Error(`${executable} exited with ${code}; check that it is logged in`)),
    );
  }).finally(() => {
    clearTimeout(timer);
    rmSync(cwd, { recursive: true, force: true });
  });
}
