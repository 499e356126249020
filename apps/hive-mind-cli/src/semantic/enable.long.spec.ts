import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, truncateSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { indexWaiting, installModel } from '@waggle/hive-mind-store/internal';
import { cliUser, madeUpModel } from '@waggle/hive-mind-testing';
import { filesIn, readPublished } from './published.js';
import { meant, NOTES, userWithMeaning, userWithNotes, WORDS } from './semantic.support.js';

/** Serves a folder as acme/tiny. While `breaks`, it hangs up half-way through a large range. */
async function startHub(folder: string) {
  const hub = { breaks: false, sent: 0, env: { HF_ENDPOINT: '' } };
  const server = createServer(({ url = '', method, headers }, response) => {
    const [, name] = url.split('/acme/tiny/resolve/main/');
    if (!name || !existsSync(join(folder, name))) return void response.writeHead(name ? 404 : 401).end();
    if (method === 'HEAD') return void response.writeHead(200, { etag: '"1"' }).end();
    const [start = 0, last = Infinity] = headers.range?.match(/\d+/g)?.map(Number) ?? [];
    const part = readFileSync(join(folder, name)).subarray(start, last + 1);
    response.writeHead(headers.range ? 206 : 200, { 'content-length': part.length });
    const sent = hub.breaks && part.length > 100_000 ? part.subarray(0, part.length / 2) : part;
    hub.sent += sent.length;
    if (sent === part) response.end(part);
    else response.write(sent, () => response.socket?.end());
  }).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  hub.env.HF_ENDPOINT = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return hub;
}

test('nothing is made or loaded until it is enabled', async () => {
  const { box, json } = cliUser();
  expect(await json('semantic', 'status')).toEqual({
    enabled: false,
    model: null,
    indexed: 0,
    waiting: 0,
    problem: null,
  });
  expect(existsSync(box.dataDir)).toBe(false);
  expect(meant(box, 'automobile')).toBeUndefined();
});

test('enable indexes what is stored, which is then found in other words', async () => {
  const { box, json, ok, model } = await userWithNotes();
  expect(await json('semantic', 'enable', model)).toMatchObject({
    enabled: true,
    model,
    indexed: 3,
    waiting: 0,
  });
  expect(meant(box, 'physician')).toEqual(['Ask the doctor.']);
  expect(await ok('status')).toContain(`${model}, 3 frames indexed`);
});

test('once it is enabled, the folder that the model came from is not needed', async () => {
  const { box, ok, model } = await userWithMeaning();
  rmSync(model, { recursive: true });
  await ok('semantic', 'enable');
  expect(meant(box, 'physician')).toEqual(['Ask the doctor.']);
});

test('a download that broke off goes on from where it stopped', async () => {
  const { box, run, model } = await userWithNotes();
  const hub = await startHub(
    madeUpModel(box, [...WORDS, ...Array.from({ length: 2000 }, (_, i) => [`w${i}`])]),
  );
  hub.breaks = true;
  const broken = await run(['semantic', 'enable', 'acme/tiny'], hub);
  expect(broken).toMatchObject({ exit: 1, stderr: expect.stringContaining('Run the command again') });
  expect(meant(box, 'physician')).toBeUndefined();

  Object.assign(hub, { breaks: false, sent: 0 });
  expect(await run(['semantic', 'enable', 'acme/tiny'], hub)).toMatchObject({ exit: 0, stderr: '' });
  expect(hub.sent).toBeLessThan(0.9 * readFileSync(join(model, 'model.safetensors')).length);
  expect(meant(box, 'physician')).toEqual(['Ask the doctor.']);
  expect(Object.keys(box.snapshot('.hive-mind/semantic'))).toEqual(['model.db', 'model.json']);

  hub.sent = 0;
  expect(await run(['semantic', 'enable', 'acme/tiny'], hub)).toMatchObject({ exit: 0 });
  expect(hub.sent).toBe(0);
});

test('indexing that was interrupted serves what it has, and enable finishes it', async () => {
  const { box, json, model } = await userWithNotes([
    'The zeppelin.',
    ...Array.from({ length: 250 }, (_, i) => `Note ${i}.`),
    ...NOTES,
  ]);
  installModel(box.dataDir, model, await readPublished(filesIn(model)));
  box.inStore((store) => indexWaiting(store).next());
  expect([meant(box, 'physician'), meant(box, 'airship')]).toEqual([['Ask the doctor.'], []]);
  expect(await json('semantic', 'enable')).toMatchObject({ indexed: 254, waiting: 0 });
  expect(meant(box, 'airship')).toEqual(['The zeppelin.']);
});

test('another model replaces the index', async () => {
  const { box, ok } = await userWithMeaning();
  await ok('semantic', 'enable', madeUpModel(box, [['car', 'physician'], ['doctor']], { folder: 'other' }));
  expect(meant(box, 'physician')).toEqual(['The car broke.']);
});

test.each<[string, (folder: string, write: (name: string, text: string) => void) => void]>([
  ['does not have both', (folder) => rmSync(join(folder, 'tokenizer.json'))],
  ['cut short', (folder) => truncateSync(join(folder, 'model.safetensors'), 5000)],
  ['Git LFS pointer', (_, write) => write('model.safetensors', 'version https://git-lfs.github.com/spec/v1')],
  ['tokenizer.json cannot be read', (_, write) => write('tokenizer.json', '{')],
  ['tokenizer is BPE', (_, write) => write('tokenizer.json', '{"model":{"type":"BPE"}}')],
  ['more tokens than', (_, write) => write('tokenizer.json', '{"model":{"vocab":{"far":9000}}}')],
])('a model is refused with the reason (%s), and the one in use stays', async (reason, spoil) => {
  const { box, run } = await userWithMeaning();
  const folder = madeUpModel(box, WORDS, { folder: 'bad' });
  spoil(folder, (name, text) => box.write(join(folder, name), text));
  expect(await run(['semantic', 'enable', folder])).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining(reason),
  });
  expect(meant(box, 'physician')).toEqual(['Ask the doctor.']);
});

test('a mistyped name or folder is refused', async () => {
  const { run, model } = await userWithNotes();
  const hub = await startHub(model);
  expect(await run(['semantic', 'enable', 'acme/other'], hub)).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining('no such model'),
  });
  expect(await run(['semantic', 'enable', './gone'], hub)).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('neither a folder nor a name'),
  });
});

test('disable takes away the model and the index, and keeps the memory', async () => {
  const { box, json, ok } = await userWithMeaning();
  expect(await json('semantic', 'disable')).toMatchObject({ enabled: false });
  expect(existsSync(join(box.dataDir, 'semantic'))).toBe(false);
  expect(box.filesHolding('vector_')).toEqual([]);
  await ok('remember', 'The zeppelin.');
  expect(box.contents()).toEqual([...NOTES, 'The zeppelin.']);
  await ok('semantic', 'disable');
});
