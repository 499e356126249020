import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, scratchHome } from '@waggle/hive-mind-testing';
import { describeHost, installedHost, runTurn, type Turn } from '@waggle/hive-mind-testing/hosts';

const API_KEY = `sk-ant-api03-${'Zq7x'.repeat(23)}AA`;
const MINE = { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'true' }] }] } };

describeHost(['claude-code', 'codex'], 'one memory', () => {
  const box = scratchHome();
  const [cwd, namesake] = [box.repository('a/api'), box.repository('b/api')];
  const cli = (...args: string[]) => box.node(CLI, args, { cwd });
  const configs = ['.claude/settings.json', '.codex/hooks.json'];
  const original = `${JSON.stringify(MINE, null, '\t')}\n`;

  async function modelInput(host: 'claude-code' | 'codex', turn: Pick<Turn, 'prompt'> & Partial<Turn>) {
    const { reply = 'Noted.' } = turn;
    const result = await runTurn(host, { home: box.home, cwd, reply, ...turn });
    expect(result).toMatchObject({ exit: 0, stdout: expect.stringContaining(reply) });
    return result.requests.join('\n');
  }

  beforeAll(async () => {
    for (const path of configs) box.write(path, original);
    expect(await cli('install', 'claude-code', 'codex')).toMatchObject({ exit: 0 });
  });

  it('carries a decision from Claude Code to Codex, and another back', async () => {
    await modelInput('claude-code', {
      prompt: `Pick a queue for billing. My key is ${API_KEY}`,
      reply: 'We decided on the walrus queue for billing.',
    });
    const toCodex = await modelInput('codex', {
      prompt: 'Which cache suits the billing queue?',
      reply: 'We decided on the pelican cache.',
    });
    expect(toCodex).toContain('We decided on the walrus queue for billing.');
    expect(await modelInput('claude-code', { prompt: 'Warm the cache at start.' })).toContain(
      'We decided on the pelican cache.',
    );
    const turns = box.frames().filter(({ kind }) => kind === 'prompt' || kind === 'reply');
    expect(turns.map(({ tool, kind }) => `${tool} ${kind}`)).toEqual(
      ['claude-code', 'codex', 'claude-code'].flatMap((tool) => [`${tool} prompt`, `${tool} reply`]),
    );
  });

  it('gives nothing of it to another project of the same name, and stores no pasted key', async () => {
    for (const host of ['claude-code', 'codex'] as const) {
      expect(
        await modelInput(host, { cwd: namesake, prompt: 'Which queue and cache for billing?' }),
      ).not.toMatch(/walrus|pelican/);
    }
    expect(box.filesHolding('Pick a queue for billing')).not.toEqual([]);
    expect(box.filesHolding(API_KEY.slice(13, 40))).toEqual([]);
  });

  it.each(['claude-code', 'codex'] as const)(
    'recalls for a prompt in %s what the brief does not hold',
    async (host) => {
      const old = {
        content: 'The staging bastion listens on port 2202.',
        kind: 'reply',
        created_at: '2024-01-01T00:00:00Z',
      };
      await cli('import', box.write('old.jsonl', JSON.stringify(old)));
      expect(await modelInput(host, { prompt: 'How do I reach the staging bastion?' })).toMatch(
        /Related to this prompt:.*port 2202/,
      );
    },
  );

  it('agrees with the real Codex about trust', async () => {
    const ask = () => modelInput('codex', { prompt: 'Which billing queue?', enforceTrust: true });
    expect(await cli('verify', 'codex')).toMatchObject({
      exit: 1,
      stdout: expect.stringContaining('untrusted'),
    });
    expect(await ask()).not.toContain('walrus');

    // What /hooks does: record the hashes that Codex itself reports.
    const messages = [
      { id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } },
      { method: 'initialized' },
      { id: 2, method: 'hooks/list', params: { cwds: [cwd] } },
    ];
    const listed = await box.spawn(installedHost('codex').bin, ['app-server'], {
      input(stdin) {
        stdin.write(messages.map((message) => `${JSON.stringify(message)}\n`).join(''));
        setTimeout(() => stdin.end(), 8000);
      },
    });
    const answer = listed.stdout.split('\n').find((line) => line.includes('currentHash')) ?? '';
    const tables = JSON.parse(answer).result.data[0].hooks.map(
      (hook: { key: string; currentHash: string }) =>
        `[hooks.state.${JSON.stringify(hook.key)}]\ntrusted_hash = "${hook.currentHash}"\n`,
    );
    box.write('.codex/config.toml', tables.join('\n'));
    await cli('install', 'codex');

    expect(await cli('verify', 'codex')).toMatchObject({ exit: 0 });
    expect(await ask()).toContain('walrus');
    rmSync(join(box.home, '.codex/config.toml'));
  });

  it('lets both hosts finish their turn on a destroyed database, and says what is wrong', async () => {
    box.write(join(box.dataDir, 'memory.db'), 'garbage '.repeat(9999));
    for (const host of ['claude-code', 'codex'] as const)
      await modelInput(host, { prompt: 'Which billing queue?' });
    expect((await cli('status')).stdout).toMatch(
      /memory\.db is damaged.*hive-mind repair[^]*4 frames in the spool/,
    );
  });

  it('leaves their configs as they were, and no file of ours', async () => {
    expect(await cli('uninstall')).toMatchObject({ exit: 0 });
    expect(configs.map((path) => box.read(path))).toEqual([original, original]);
    const left = ['.claude', '.codex'].flatMap((folder) => Object.keys(box.snapshot(folder)));
    // The hosts name their own folders after the project's path.
    expect(left.filter((path) => /hive-mind(?!-test-)/.test(path))).toEqual([]);
  });
});
