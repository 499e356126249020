import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Frame } from '@waggle/hive-mind-shim-core';
import { CLI, eventually, type RunningViewer, startViewer } from '@waggle/hive-mind-testing';
import type { Page, Session } from '@waggle/hive-mind-viewer';
import { contentsOf, newUser } from '../cli.support.js';

const user = newUser();
let viewer: RunningViewer;
const minute = (n: number) => new Date(Date.UTC(2026, 0, 1, 0, n)).toISOString();

beforeAll(async () => {
  // Thirty sessions that overlap in time, in two projects and two tools that use the same session names.
  const turns = Array.from({ length: 180 }, (_, i) => ({
    kind: i % 60 < 30 ? 'prompt' : 'reply',
    content: `turn ${i}`,
    session: `s${i % 15}`,
    tool: i % 30 < 15 ? 'codex' : 'cursor',
    project: `example.com/p${i % 3}`,
    created_at: minute(i >> 1),
  }));
  await user.importFrames([
    ...turns,
    { uid: 'lone', kind: 'prompt', content: 'no session', created_at: minute(200) },
    { parent: 'lone', kind: 'reply', content: 'its reply', created_at: minute(201) },
    { content: 'A note.' },
  ]);
  viewer = await startViewer(user.box, CLI, user.cwd);
});
afterAll(() => viewer.stop());

async function send(
  path: string,
  { method = 'GET', headers = {}, body = '', token = viewer.url.searchParams.get('token') } = {},
) {
  const url = new URL(path, viewer.url);
  if (token !== null) url.searchParams.set('token', token);
  const [response] = (await once(request(url, { method, headers, agent: false }).end(body), 'response')) as [
    IncomingMessage,
  ];
  return { status: response.statusCode, headers: response.headers, text: await text(response) };
}

async function allPages<Item>(path: string) {
  const items: Item[] = [];
  for (let cursor: string | undefined = ''; cursor !== undefined;) {
    const page: Page<Item> = JSON.parse((await send(path + (cursor && `&cursor=${cursor}`))).text);
    items.push(...page.items);
    cursor = page.next;
  }
  return items;
}

it.each([
  ['no token', { token: null }, 401],
  ['another token', { token: 'f'.repeat(48) }, 401],
  ['a foreign Host', { headers: { host: 'evil.example' } }, 403],
  ['a Host that only begins like ours', { headers: { host: '127.0.0.1.evil.example' } }, 403],
  ['a foreign Origin', { headers: { origin: 'https://evil.example' } }, 403],
  ['the Origin of another local port', { headers: { origin: 'http://127.0.0.1:1' } }, 403],
])('refuses a request with %s', async (_name, options, status) => {
  for (const path of ['/', '/main.js', '/api/frames'])
    expect((await send(path, options)).status).toBe(status);
  expect((await send('/api/frames/1', { ...options, method: 'DELETE' })).status).toBe(status);
  expect(user.box.contents()).toContain('turn 0');
});

it('serves the page on loopback, forbidding outside content, caching and referrers', async () => {
  expect(viewer.url.hostname).toBe('127.0.0.1');
  expect(await send('/')).toMatchObject({
    status: 200,
    headers: {
      'content-security-policy': expect.stringContaining("default-src 'none'; script-src 'self';"),
      'cache-control': 'no-store',
      'referrer-policy': 'no-referrer',
    },
  });
});

it('pages through every session once, the latest first', async () => {
  const sessions = await allPages<Session>('/api/sessions?');
  expect(contentsOf(sessions.map(({ end }) => end))).toEqual([
    'its reply',
    ...Array.from({ length: 30 }, (_, i) => `turn ${179 - i}`),
  ]);
  expect(sessions.slice(0, 2).map(({ frames, total }) => [total, ...contentsOf(frames)])).toEqual([
    [2, 'no session', 'its reply'],
    [6, 'turn 89', 'turn 119', 'turn 149', 'turn 179'],
  ]);
  expect(await allPages('/api/sessions?tool=codex&project=example.com/p1')).toHaveLength(5);
});

it.each(['', 'turn'])('pages through every frame once in a search for "%s"', async (q) => {
  const found = contentsOf(await allPages<Frame>(`/api/frames?q=${q}&tool=codex`));
  expect([found.length, new Set(found).size]).toEqual([90, 90]);
});

it.each([
  ['GET', '/api/frames?kind=poem', '', 400, 'kind'],
  ['PATCH', '/api/frames/183', '{"content":" "}', 400, 'empty'],
  ['PATCH', '/api/frames/183', '{', 400, 'not JSON'],
  ['PATCH', '/api/frames/1', '{"content":"history"}', 400, 'Only notes'],
  ['DELETE', '/api/frames/999', '', 404, 'no frame #999'],
])('names the cause when %s %s %s is wrong', async (method, path, body, status, cause) => {
  expect(await send(path, { method, body })).toMatchObject({ status, text: expect.stringContaining(cause) });
});

it('takes a typed rule for a rule, as `remember` does', async () => {
  const saved = await send('/api/frames', { method: 'POST', body: '{"content":"Always use pnpm."}' });
  expect([JSON.parse(saved.text), await user.json('remember', 'Always use tabs.')]).toMatchObject([
    { category: 'rule' },
    { category: 'rule' },
  ]);
});

it('says so when the port that was asked for is taken', async () => {
  const ran = await user.run(['ui', '--no-open', '--port', viewer.url.port]);
  expect(ran).toMatchObject({ exit: 1, stderr: expect.stringContaining(`Port ${viewer.url.port} is taken`) });
});

it('gives a second viewer another port, opens it in the browser, and ends on Ctrl-C', async () => {
  const opened = join(user.box.home, 'opened');
  const opener = process.platform === 'darwin' ? 'open' : 'xdg-open';
  user.box.program(opener, `echo "$1" > '${opened}'`);
  const first = await startViewer(user.box, CLI, user.cwd, ['--no-open']);
  const second = await startViewer(user.box, CLI, user.cwd, []);
  try {
    await eventually(() => expect(user.box.read(opened)).not.toBe(''));
  } finally {
    expect([await first.stop(), await second.stop()]).toEqual([0, 0]);
  }
  expect(second.url.port).not.toBe(first.url.port);
  expect(user.box.read(opened)).toBe(`${second.url}\n`);
});

it('still serves the released routes that the page does not call', async () => {
  const found = (words: string) => user.box.frames().find(({ content }) => content === words)?.id;
  expect((await send(`/api/sessions/${found('its reply')}`)).text).toContain('no session');
  const review = await send(`/api/frames/${found('A note.')}/review`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', origin: viewer.url.origin },
    body: JSON.stringify({ status: 'accepted' }),
  });
  expect(JSON.parse(review.text)).toMatchObject({ content: 'A note.', reviewed_at: expect.any(String) });
});
