import { existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createCliBridge } from './cli-bridge.js';
import { encodeFrame } from './frame.js';
import { workspaceOf } from './wire.js';

const project = { key: 'example.com/acme/api' };
const success = (value: unknown) => ({
  ok: true,
  content: [{ type: 'text', text: typeof value === 'string' ? value : JSON.stringify(value) }],
  isError: false,
});
const row = (id: number, content: string, importance = 'important') => ({
  id,
  content,
  importance,
  created_at: `2026-05-0${id} 10:00:00`,
});
const prompt = (text: string) =>
  encodeFrame({
    eventType: 'user-prompt-submit',
    source: 'codex',
    sessionId: 's 1]',
    turnId: 't',
    project,
    text,
  });

/** A stand-in for hive-mind-cli that records its call and, like the real one, exits without flushing. */
function cliAnswering(
  reply: unknown,
  { then = 'process.exit(0)', ...options }: { then?: string; timeoutMs?: number } = {},
) {
  const folder = mkdtempSync(join(tmpdir(), 'cli $(x) '));
  const [cliPath, callPath] = [join(folder, 'index.js'), join(folder, 'call.json')];
  writeFileSync(
    cliPath,
    `require('fs').writeFileSync(${JSON.stringify(callPath)}, JSON.stringify({ argv: process.argv.slice(2), env: process.env }));
     process.stdout.write(${JSON.stringify(JSON.stringify(reply, null, 2))}); ${then}`,
  );
  const call = () => JSON.parse(readFileSync(callPath, 'utf8'));
  const bridge = createCliBridge({ cliPath, env: { OPENAI_API_KEY: 'fake' }, ...options });
  return { bridge, folder, call, args: () => JSON.parse(call().argv[4]) };
}

it("saves into the project's workspace with its provenance, and no shell reads the text", async () => {
  const { bridge, folder, call, args } = cliAnswering(success({ id: 7 }));
  const text = `"; touch ${join(folder, 'ran')} # $(id) \`id\``;
  expect(await bridge.saveMemory(prompt(text))).toEqual({ id: 7 });
  expect(call().argv).toEqual(['mcp', 'call', 'save_memory', '--args', expect.any(String), '--json']);
  expect(args()).toEqual({
    content: `[hm session:s_1_ src:codex event:user-prompt-submit uid:${prompt(text).uid}] ${text}`,
    importance: 'temporary',
    source: 'user_stated',
    workspace: workspaceOf(project),
  });
  expect(existsSync(join(folder, 'ran'))).toBe(false);
  expect(call().env.HIVE_MIND_EMBEDDING_PROVIDER).toBe('mock');
  expect(workspaceOf({ key: '/a/api' })).not.toBe(workspaceOf({ key: '/b/api' }));
});

it('fits the largest frame into one argument', async () => {
  await expect(
    cliAnswering(success({ id: 1 })).bridge.saveMemory(prompt('\u0001'.repeat(1e6))),
  ).resolves.toEqual({ id: 1 });
});

it.each([
  ['a refusal', { ...success('MCP error -32602: heron'), isError: true }, undefined, 'refused save_memory'],
  ['a timeout of its own', { ok: false, error: 'timed out' }, undefined, 'no result'],
  ['a failing exit', success({ id: 1 }), 'process.exit(1)', 'exited with 1'],
  ['silence', '', 'setInterval(() => {}, 1000)', 'did not answer'],
])('takes %s for a failure', async (_case, reply, then, message) => {
  const { bridge } = cliAnswering(reply, { then, timeoutMs: message === 'did not answer' ? 300 : undefined });
  await expect(bridge.saveMemory(prompt('heron'))).rejects.toThrow(message);
});

it('reads a reply over 64 KiB whole, and drops the unrelated frames that come with every answer', async () => {
  const rows = [
    row(1, 'padding '.repeat(20_000)),
    row(2, '[hm src:cursor event:stop] The queue is walrus.'),
    row(3, 'A seen queue'),
  ];
  const { bridge, args } = cliAnswering(success(rows));
  expect(await bridge.recallMemory('which queue?', { project, exclude: [3] })).toMatchObject([
    {
      text: 'The queue is walrus.',
      frame: { id: 2, tool: 'cursor', kind: 'reply', created_at: '2026-05-02T10:00:00.000Z' },
    },
  ]);
  expect(args()).toMatchObject({ scope: 'current', workspace: workspaceOf(project) });
});

it('makes a brief of the latest replies, not of the shortest prompts', async () => {
  const { bridge } = cliAnswering(success([row(1, 'ok', 'temporary'), row(2, 'Older.'), row(3, 'Newer.')]));
  expect((await bridge.recallMemory('', { project })).map(({ text }) => text)).toEqual(['Newer.', 'Older.']);
});

it('understands the answers to an empty search and to a compaction', async () => {
  expect(
    await cliAnswering(success('No memories found for query: "x"')).bridge.recallMemory('x', { project }),
  ).toEqual([]);
  const { bridge, args } = cliAnswering(success({ action: 'compact', temporary_pruned: 4 }));
  expect(await bridge.cleanupFrames(project)).toEqual({ pruned: 4 });
  expect(args().mode).toBe('compact');
});
