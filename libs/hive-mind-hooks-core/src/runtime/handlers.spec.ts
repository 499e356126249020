import { mkdtempSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import type { MemoryBridge } from '@waggle/hive-mind-shim-core';
import { eachFrame, openStore } from '@waggle/hive-mind-store';
import { spoolDepth } from '@waggle/hive-mind-store/internal';
import { commonAdapter } from './common-adapter.js';
import type { EventAdapter, Lifecycle } from './event-adapter.js';
import { makeHandlers } from './handlers-core.js';
import { readHealth } from './health.js';
import { runHook, type RunHookOptions } from './run-hook.js';

const EVENTS = {
  'session-start': 'Start',
  'user-prompt-submit': 'Prompt',
  stop: 'Stop',
  'pre-compact': 'Compact',
};

function host(overrides: Partial<EventAdapter> = {}) {
  const dataDir = mkdtempSync(join(tmpdir(), 'hooks-'));
  const handlers = makeHandlers({ ...commonAdapter('sample', EVENTS), ...overrides });
  async function fire(lifecycle: Lifecycle, fields: object = {}, { env, ...options }: RunHookOptions = {}) {
    const result = { stdout: '', exit: -1 };
    await runHook(handlers.filter((handler) => handler.lifecycle === lifecycle)[0], {
      argv: [],
      env: { HIVE_MIND_DATA_DIR: dataDir, ...env },
      readStdin: async () => JSON.stringify({ session_id: 'one', cwd: dataDir, ...fields }),
      writeStdout: (text) => (result.stdout += text),
      exit: (code) => (result.exit = code),
      ...options,
    });
    return result;
  }
  return { dataDir, fire, frames: () => [...eachFrame(openStore(dataDir), { project: 'all' })] };
}

const bridgeThat = (act: () => Promise<never>): MemoryBridge => ({
  saveMemory: act,
  recallMemory: act,
  cleanupFrames: act,
});

it('counts turns where a host has no turn id, so that the same words twice are two turns', async () => {
  const { fire, frames } = host();
  for (const reply of ['Step one done.', 'Step two done.']) {
    await fire('user-prompt-submit', { prompt: 'continue' });
    await fire('stop', { last_assistant_message: reply });
  }
  const stored = frames();
  expect(stored.map(({ content }) => content)).toEqual([
    'continue',
    'Step one done.',
    'continue',
    'Step two done.',
  ]);
  expect([stored[1].parent, stored[3].parent]).toEqual([stored[0].uid, stored[2].uid]);
});

it('keeps a reply under its prompt when the session start overlaps that prompt and ends after it', async () => {
  const { fire, frames } = host();
  const prompting = () => fire('user-prompt-submit', { prompt: 'Which queue?' }).then(() => []);
  const bridge = { ...bridgeThat(() => Promise.reject(new Error('unused'))), recallMemory: prompting };

  await fire('session-start', {}, { bridge });
  await fire('stop', { last_assistant_message: 'The walrus queue.' });

  expect(frames()).toMatchObject([{ kind: 'prompt' }, { parent: frames()[0].uid }]);
});

it("gives the brief once, never the session's own words, and both again after a compaction", async () => {
  const { fire } = host();
  await fire('stop', { session_id: 'earlier', last_assistant_message: 'We chose the walrus queue.' });
  expect((await fire('session-start')).stdout).toContain('walrus');
  expect((await fire('session-start', { source: 'resume' })).stdout).toBe('');
  await fire('stop', { last_assistant_message: 'The cache is called pelican.' });
  expect((await fire('user-prompt-submit', { prompt: 'pelican cache?' })).stdout).toBe('');

  expect((await fire('pre-compact')).stdout).toBe('');
  expect((await fire('user-prompt-submit', { prompt: 'the pelican cache again' })).stdout).toContain(
    'called pelican',
  );
  expect((await fire('session-start', { source: 'compact' })).stdout).toContain('walrus');
});

it('gives the brief once when a resumed session compacts and starts twice', async () => {
  const { fire } = host();
  await fire('stop', { session_id: 'earlier', last_assistant_message: 'We chose the walrus queue.' });
  await fire('session-start');
  await fire('pre-compact');
  const starts = [
    await fire('session-start', { source: 'resume' }),
    await fire('session-start', { source: 'compact' }),
  ];
  expect(starts.map(({ stdout }) => stdout.includes('walrus'))).toEqual([true, false]);
  expect((await fire('session-start', { source: 'compact' })).stdout).toContain('walrus');
});

it('adds to a reply what the model says after another hook sent it back to work', async () => {
  const { fire, frames } = host();
  await fire('stop', { turn_id: 't', last_assistant_message: 'Orders go in Mongo.' });
  await new Promise((later) => setTimeout(later, 2));
  for (let repeat = 0; repeat < 2; repeat++)
    await fire('stop', { turn_id: 't', stop_hook_active: true, last_assistant_message: 'Lint is clean.' });
  expect(frames().map(({ content }) => content)).toEqual(['Orders go in Mongo.\n\nLint is clean.']);
});

it('gives memory on every turn to a host that does not replay it', async () => {
  const { fire } = host({ replaysContext: false });
  await fire('stop', { session_id: 'earlier', last_assistant_message: 'We chose the walrus queue.' });
  for (const prompt of ['Which queue?', 'That queue again?']) {
    expect((await fire('user-prompt-submit', { prompt })).stdout).toContain('walrus');
  }
});

it.each(Object.keys(EVENTS) as Lifecycle[])(
  'exits 0 in silence at %s when the bridge fails, and tells status',
  async (lifecycle) => {
    const { fire, dataDir } = host();
    const bridge = bridgeThat(() => Promise.reject(new Error('out of order')));
    expect(await fire(lifecycle, { prompt: 'a', last_assistant_message: 'b' }, { bridge })).toEqual({
      exit: 0,
      stdout: '',
    });
    expect(readHealth(dataDir, 'sample').lastError).toMatchObject({
      event: lifecycle,
      message: 'out of order',
    });
    expect(spoolDepth(dataDir)).toBe(lifecycle === 'stop' || lifecycle === 'user-prompt-submit' ? 1 : 0);
  },
);

it('stops at its own deadline when the bridge never answers', async () => {
  const { fire, dataDir } = host();
  const bridge = bridgeThat(() => new Promise(() => undefined));
  expect(await fire('session-start', {}, { bridge, argv: ['--unknown', '--deadline-ms', '50'] })).toEqual({
    exit: 0,
    stdout: '',
  });
  expect(readHealth(dataDir, 'sample').lastError?.message).toContain('deadline');
});

it('keeps a reply whose changed files cannot be read', async () => {
  const { fire, frames } = host({ extractFiles: () => Promise.reject(new Error('unreadable transcript')) });
  await fire('stop', { last_assistant_message: 'Done.' });
  expect(frames()).toHaveLength(1);
});

it('signals a saved reply only when asked to, and keeps the reply whatever the sidecar does', async () => {
  const received: unknown[] = [];
  const server = createServer(async (request, response) => {
    received.push({
      url: request.url,
      token: request.headers['x-waggle-run-token'],
      body: await json(request),
    });
    if (received.length === 1) response.end();
  });
  await new Promise<void>((ready) => server.listen(0, '127.0.0.1', ready));
  const env = {
    WAGGLE_SIDECAR_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    WAGGLE_RUN_TOKEN: 'run-1',
  };
  const { fire, frames } = host();
  await fire('stop', { last_assistant_message: 'Quiet.' }, { env });
  await fire(
    'stop',
    { last_assistant_message: 'We never use the walrus.' },
    { env: { ...env, WAGGLE_SIGNAL_EMIT: '1' } },
  );
  await fire('stop', { last_assistant_message: 'Unanswered.' }, { env: { ...env, WAGGLE_SIGNAL_EMIT: '1' } });
  server.close();

  const content = { summary: 'We never use the walrus.', eventType: 'stop', importance: 'high' };
  expect(received[0]).toEqual({
    url: '/api/waggle-dance/signal',
    token: 'run-1',
    body: { type: 'broadcast', subtype: 'discovery', senderId: 'sample-hook', content },
  });
  expect(frames()).toHaveLength(3);
});
