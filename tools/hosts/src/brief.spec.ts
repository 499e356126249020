// The hosts whose session start cannot be relied on to give the brief.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { cliUser, RULE, scratchHome } from '@waggle/hive-mind-testing';
import { describeHost, type HostName, runTurn, startMock } from '@waggle/hive-mind-testing/hosts';

async function userWithRule(host: HostName) {
  const box = scratchHome();
  const cwd = box.repository('api');
  const { ok } = cliUser(box, cwd);
  await ok('install', host);
  await ok('remember', RULE);
  return { box, cwd };
}

const timesGiven = (request = ''): number => request.split(RULE).length - 1;

describeHost('gemini-cli', 'the brief', () => {
  it('does not keep a headless command from being expanded', async () => {
    const { box, cwd } = await userWithRule('gemini-cli');
    box.write('api/.gemini/commands/review.toml', 'prompt = "Review the staged changes."\n');
    const { requests } = await runTurn('gemini-cli', {
      home: box.home,
      cwd,
      prompt: '/review',
      reply: 'Done.',
    });
    expect(requests.at(-1)).toContain('Review the staged changes.');
    expect(timesGiven(requests.at(-1))).toBe(1);
  });
});

describeHost('copilot-cli', 'the brief', () => {
  it('is given once in a new session, and once again after a compaction', async () => {
    const { box, cwd } = await userWithRule('copilot-cli');
    const mock = await startMock('copilot-cli', { home: box.home, answer: () => 'Done.' });
    // As an editor drives it, since only a session that stays open can compact without a resume.
    const host = spawn(mock.bin, ['--acp'], { cwd, env: mock.env, stdio: ['pipe', 'pipe', 'ignore'] });
    const [closed, lines] = [once(host, 'close'), createInterface(host.stdout)[Symbol.asyncIterator]()];
    async function call(method: string, params: object) {
      host.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: method, method, params })}\n`);
      for (;;) {
        const { id, result } = JSON.parse((await lines.next()).value);
        if (id === method) return result;
      }
    }
    try {
      await call('initialize', { protocolVersion: 1, clientCapabilities: {} });
      const { sessionId } = await call('session/new', { cwd, mcpServers: [] });
      const given: number[] = [];
      for (const text of ['Add a route.', 'Add a page.', '/compact', 'Add a health endpoint.']) {
        await call('session/prompt', { sessionId, prompt: [{ type: 'text', text }] });
        if (text !== '/compact') given.push(timesGiven(mock.requests.at(-1)));
      }
      expect(given).toEqual([1, 1, 1]);
      expect(mock.requests.at(-1)?.split('Add a health endpoint.')[1]).toContain(RULE);
    } finally {
      host.kill();
      await closed;
      await mock.stop();
    }
  });
});
