// A real host's turn on one task, in which a file is written and a build fails, and which can be cut off.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CliUser } from '@waggle/hive-mind-testing';
import {
  type Answer,
  type HostName,
  type MockedHost,
  type ModelRequest,
  offersTools,
  type Reply,
  runTurn,
} from '@waggle/hive-mind-testing/hosts';

export const TASK = 'Add single-use coupons to the checkout.';
export const ERROR = 'the coupon table has no owner';
export const FILE = 'coupon.sql';
export const BUILD = 'sh build.sh';
export const FIXED_BUILD = `OWNER=shop ${BUILD}`;

export type Cut = '429' | 'SIGKILL';

type Place = Pick<CliUser, 'box' | 'cwd'>;

interface Script {
  /** Starts the mock model, and gives the host's command line up to the prompt. */
  connect(answer: Answer): Promise<Pick<MockedHost, 'bin' | 'args' | 'env' | 'stop'>>;
  /** Any other request is answered with a title. */
  isTurn(request: ModelRequest): boolean;
  calls: Reply[];
  /** What follows the last call, in place of a reply. */
  cut?: Cut;
}

/** Has a host make the calls for `TASK`, and gives the requests of its turn. */
export async function workOnTask({ box, cwd }: Place, { connect, isTurn, calls, cut }: Script) {
  box.write(join(cwd, 'build.sh'), `test -n "$OWNER" || { echo "Error: ${ERROR}" >&2; exit 3; }`);
  const requests: string[] = [];
  const { bin, args, env, stop } = await connect(async (request) => {
    if (!isTurn(request)) return 'A title.';
    const call = calls[requests.length];
    requests.push(request.body);
    if (call || !cut) return call ?? 'Built.';
    if (cut === '429') throw Object.assign(new Error('Rate limit reached'), { status: 429 });
    // Hosts write their records a moment after they send the request.
    await sleep(1000);
    child.kill('SIGKILL');
    return 'Too late.';
  });
  const child = spawn(bin, [...args, TASK], { cwd, env, stdio: 'ignore', timeout: 120_000, detached: true });
  // A host's launcher starts the program itself as a child.
  child.kill = (signal) => process.kill(-(child.pid ?? NaN), signal);
  await once(child, 'close').finally(stop);
  return requests;
}

/** A new session's first request tells of the task, how it ended, the file, the command and its error. */
export async function expectHandedTo(
  host: HostName,
  { box, cwd }: Place,
  { ending = 'was cut off', prompt = 'continue' } = {},
) {
  const { requests } = await runTurn(host, { home: box.home, cwd, prompt, reply: 'On it.' });
  const first = requests.find(offersTools);
  for (const fact of [TASK, ending, FILE, BUILD, ERROR]) expect(first).toContain(fact);
}
