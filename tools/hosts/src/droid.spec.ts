import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { cliUser, RULE, ruleStatuses } from '@waggle/hive-mind-testing';
import { describeHost, offersTools, startMock } from '@waggle/hive-mind-testing/hosts';
import { FACT, userWithFact } from './shared-memory.support.js';

/** A session over JSON-RPC, the only way in without a login that has prompt events. */
async function overRpc({ box, cwd }: Awaited<ReturnType<typeof userWithFact>>) {
  const mock = await startMock('droid', { home: box.home, answer: ({ index }) => `Reply ${index}.` });
  mock.writeConfig();
  const formats = ['--input-format', 'stream-jsonrpc', '--output-format', 'stream-jsonrpc'];
  const child = spawn(mock.bin, ['exec', ...mock.args, ...formats], { cwd, env: mock.env, timeout: 120_000 });
  const [closed, lines] = [once(child, 'close'), createInterface(child.stdout)[Symbol.asyncIterator]()];
  let sent = 0;

  /** Gives the first line that holds `until`, by default the response. */
  async function send(method: string, params: object, until = `"id":"${sent + 1}"`): Promise<string> {
    const request = { jsonrpc: '2.0', factoryApiVersion: '1.0.0', type: 'request', id: `${++sent}` };
    child.stdin.write(`${JSON.stringify({ ...request, method: `droid.${method}`, params })}\n`);
    for (let line; !(line = await lines.next()).done;) if (line.value.includes(until)) return line.value;
    throw new Error(`Droid ended during ${method}.`);
  }

  await send('initialize_session', { machineId: 'test', cwd, modelId: 'custom:mock-model-0' });
  return {
    send,
    /** Gives the turn's last request. */
    async say(text: string): Promise<string | undefined> {
      await send('add_user_message', { text }, 'agent_turn_completed');
      return mock.requests.findLast(offersTools);
    },
    async end(): Promise<void> {
      child.stdin.end();
      await closed.finally(mock.stop);
    },
  };
}

describeHost('droid', 'one memory', () => {
  it("runs the user's hooks in settings.json beside ours, and only proposes the rule of `droid exec`", async () => {
    const hooks = { Stop: [{ hooks: [{ type: 'command', command: 'echo ran > "$HOME/mine"' }] }] };
    const { box, ask, turns } = await userWithFact('droid', {
      files: { '.factory/settings.json': JSON.stringify({ hooks }) },
    });
    await ask({ prompt: RULE, reply: 'Done.' });
    expect(box.read('mine')).toBe('ran\n');
    expect(turns()).toMatchObject([{ content: RULE, facts: { speaker: 'script' } }, { content: 'Done.' }]);
    expect(ruleStatuses(box)).toEqual(['proposed']);
  });

  it("recalls for a prompt, takes no rule from a command's template, and gives the brief again after a compaction", async () => {
    const user = await userWithFact('droid', {
      files: { '.factory/commands/check.md': 'Never modify any files.' },
    });
    const { json, importFrames } = cliUser(user.box, user.cwd);
    await importFrames([
      {
        kind: 'reply',
        content: 'The staging bastion listens on port 2202.',
        created_at: '2024-01-01T00:00:00Z',
      },
    ]);
    const { say, send, end } = await overRpc(user);
    try {
      const first = await say(RULE);
      expect(first).toContain(FACT);
      expect(first).not.toContain('port 2202');
      expect(await say('How do I reach the staging bastion?')).toContain('port 2202');
      await say('/check');
      const { newSessionId } = JSON.parse(await send('compact_session', {})).result;
      await send('load_session', { sessionId: newSessionId });
      expect(await say('Go on.')).toContain(RULE);
    } finally {
      await end();
    }
    expect(user.turns().flatMap(({ kind, content }) => (kind === 'prompt' ? content : []))).toEqual([
      RULE,
      'How do I reach the staging bastion?',
      '/check',
      'Go on.',
    ]);
    expect(ruleStatuses(user.box)).toEqual(['accepted']);
    expect(await json('import', 'droid')).toMatchObject({ added: 0, known: 8, problems: [] });
  });
});
