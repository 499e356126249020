import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describeHost, HOST_NAMES, runProcess, runTurn, startMock } from '@waggle/hive-mind-testing/hosts';

const prompt = 'Which queue did we choose?';
const reply = 'We chose the walrus queue.';

function scratch() {
  const root = mkdtempSync(join(tmpdir(), 'rig-'));
  return { home: join(root, 'home'), cwd: join(root, 'project') };
}

for (const host of HOST_NAMES) {
  describeHost(host, 'the rig', () => {
    it('finishes a turn whose request holds the prompt', async () => {
      const turn = await runTurn(host, { ...scratch(), prompt, reply });

      expect(turn).toMatchObject({ exit: 0, stdout: expect.stringContaining(reply) });
      expect(turn.requests.join()).toContain(prompt);
    });
  });
}

for (const host of ['gemini-cli', 'qwen-code', 'copilot-cli', 'opencode', 'hermes', 'pi', 'kilo'] as const) {
  describeHost(host, 'the rig', () => {
    it('edits a file, then resumes the session', async () => {
      const place = scratch();
      await runTurn(host, { ...place, prompt, reply, edit: 'note.txt' });
      expect(readFileSync(join(place.cwd, 'note.txt'), 'utf8')).toBe('hello\n');

      const next = await runTurn(host, { ...place, prompt: 'Go on.', reply: 'Done.', resume: true });

      expect(next).toMatchObject({ exit: 0 });
      expect(next.requests.join()).toContain(reply);
    });
  });
}

for (const host of ['cline', 'droid'] as const) {
  describeHost(host, 'the rig', () => {
    it('edits a file', async () => {
      const place = scratch();
      await runTurn(host, { ...place, prompt, reply, edit: 'note.txt' });
      expect(readFileSync(join(place.cwd, 'note.txt'), 'utf8')).toBe('hello\n');
    });
  });
}

for (const [host, command] of [
  ['claude-code', ['claude', '-p']],
  ['codex', ['codex', 'exec', '--skip-git-repo-check']],
] as const) {
  describeHost(host, 'the rig', () => {
    it('edits a file, then resumes and compacts the session', async () => {
      const place = scratch();
      await runTurn(host, { ...place, prompt, reply, edit: 'note.txt' });
      expect(readFileSync(join(place.cwd, 'note.txt'), 'utf8')).toBe('hello\n');

      const next = await runTurn(host, {
        ...place,
        prompt: 'Go on.',
        reply: 'Gist.',
        resume: true,
        compact: true,
      });

      expect(next).toMatchObject({ exit: 0 });
      expect(next.requests[0]).toContain(prompt);
      expect(next.requests.at(-1)).toContain('Gist.');
      expect(next.requests.at(-1)).toContain('Go on.');
    });

    it('answers a host that another program starts by name', async () => {
      const { home } = scratch();
      const mock = await startMock(host, { home, answer: () => reply });
      try {
        mock.writeConfig();
        const [name, ...args] = command;
        const run = await runProcess(name, [...args, prompt], {
          cwd: home,
          env: mock.env,
          timeoutMs: 120_000,
        });

        expect(run).toMatchObject({ exit: 0, stdout: `${reply}\n` });
      } finally {
        await mock.stop();
      }
    });
  });
}
