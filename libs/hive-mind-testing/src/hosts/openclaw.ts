import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '../free-port.js';
import type { Outcome } from './process.js';
import { FAKE_KEY, type Launcher, type Rig, type Turn } from './types.js';
import { openaiChat } from './wire-formats.js';
import { withFiles } from './with-files.js';

/** Includes the home's openclaw.json and adds the mock, so that file is never written. */
const OVERLAY = '.openclaw/rig.json';
const MAIN_SESSION = 'agent:main:main';

function overlay(url: string, home: string, port: number): object {
  const models = [{ id: 'm', name: 'm', contextWindow: 200_000, maxTokens: 4096 }];
  return {
    ...(existsSync(join(home, '.openclaw/openclaw.json')) ? { $include: './openclaw.json' } : {}),
    gateway: { mode: 'local', bind: 'loopback', port, auth: { mode: 'token', token: FAKE_KEY } },
    models: {
      providers: { mock: { baseUrl: `${url}/v1`, apiKey: FAKE_KEY, api: 'openai-completions', models } },
    },
    agents: { defaults: { model: { primary: 'mock/m' }, heartbeat: { every: '0m' } } },
    update: { checkOnStart: false },
    // OpenClaw 2026.9.6 otherwise logs under /tmp, whatever HOME and TMPDIR are.
    logging: { file: join(home, 'tmp/openclaw.log') },
  };
}

function agent({ prompt, args = [] }: Turn, host: Launcher): Promise<Outcome> {
  return host.run(['agent', '--session-key', MAIN_SESSION, '--message', prompt, ...args]);
}

/** Sends the prompt as the web chat does. OpenClaw does not take this sender for an owner. */
async function chat({ prompt, args = [] }: Turn, host: Launcher): Promise<Outcome> {
  const call = (method: string, params: object): Promise<Outcome> =>
    host.run([
      'gateway',
      'call',
      method,
      '--json',
      '--timeout',
      '300000',
      '--params',
      JSON.stringify(params),
      ...args,
    ]);
  const runId = randomUUID();
  const sent = await call('chat.send', { sessionKey: MAIN_SESSION, message: prompt, idempotencyKey: runId });
  if (sent.exit !== 0) return sent;
  const waited = await call('agent.wait', { runId, timeoutMs: 290_000 });
  return { ...waited, exit: waited.exit || (/"status":\s*"ok"/.test(waited.stdout) ? 0 : 1) };
}

/** The gateway's log, which says why a plugin did not load, is added to the result's stderr. */
async function withGateway(host: Launcher, send: () => Promise<Outcome>): Promise<Outcome> {
  const gateway = host.serve(['gateway', 'run']);
  const log = (): string => gateway.output.stdout + gateway.output.stderr;
  while (!log().includes('[gateway] ready')) {
    const early = await Promise.race([gateway.ended, sleep(200)]);
    if (early) return { ...early, exit: early.exit || 1 };
  }
  try {
    const outcome = await send();
    // The gateway does not await its end-of-turn hooks.
    await sleep(2000);
    return { ...outcome, stderr: outcome.stderr + log() };
  } finally {
    gateway.kill('SIGTERM');
    const timer = setTimeout(() => gateway.kill('SIGKILL'), 20_000);
    await gateway.ended;
    clearTimeout(timer);
  }
}

export const openclaw: Rig = {
  wire: openaiChat,
  features: ['via'],
  // On a busy machine a first start and a first turn each take over a minute.
  timeoutMs: 600_000,
  connect: async (url, home) => ({
    env: {
      OPENCLAW_CONFIG_PATH: join(home, OVERLAY),
      OPENCLAW_CONFIG_READONLY: '1',
      OPENCLAW_NO_RESPAWN: '1',
      OPENCLAW_NO_AUTO_UPDATE: '1',
      OPENCLAW_DISABLE_BONJOUR: '1',
      OPENCLAW_SKIP_CHANNELS: '1',
      OPENCLAW_SKIP_CRON: '1',
    },
    config: { [OVERLAY]: JSON.stringify(overlay(url, home, await freePort())) },
  }),
  drive: (turn, host) =>
    withFiles(turn.home, host.config, () =>
      withGateway(host, () => (turn.via === 'agent' ? agent : chat)(turn, host)),
    ),
};
