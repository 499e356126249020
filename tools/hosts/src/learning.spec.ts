import { join } from 'node:path';
import { claudeCodeTool } from '@waggle/hive-mind-hooks-claude-code';
import { cliUser, eventually, hooksOf, scratchHome } from '@waggle/hive-mind-testing';
import { describeHost, runTurn, startMock } from '@waggle/hive-mind-testing/hosts';

for (const host of ['claude-code', 'codex'] as const) {
  describeHost(host, 'wake-up and learning', () => {
    it('tells the next session which files the real turn changed', async () => {
      const box = scratchHome();
      const { ok } = cliUser(box, box.home);
      const cwd = box.repository('project');
      await ok('install', host);
      await runTurn(host, {
        home: box.home,
        cwd,
        prompt: 'Write the greeting.',
        reply: 'The greeting is written.',
        edit: 'greeting.txt',
      });
      const next = await runTurn(host, { home: box.home, cwd, prompt: 'carry on', reply: 'Carrying on.' });
      expect(next.requests.join()).toContain('The greeting is written. Files changed: greeting.txt');
    });

    it('gives the standing rules again after a compaction', async () => {
      const box = scratchHome();
      const { ok } = cliUser(box, box.home);
      const place = { home: box.home, cwd: box.repository('project') };
      await ok('install', host);
      await ok('remember', '--global', 'Always greet the walrus.');
      await runTurn(host, { ...place, prompt: 'Begin.', reply: 'Begun.' });
      const next = await runTurn(host, {
        ...place,
        prompt: 'Go on.',
        reply: 'Gist.',
        resume: true,
        compact: true,
      });
      expect(next.requests.at(-1)?.match(/Always greet the walrus/g)).toHaveLength(1);
    });

    it('draws notes with the real program, which gets no tools and whose own turn is not stored', async () => {
      const box = scratchHome();
      const { ok } = cliUser(box, box.home);
      const answer = JSON.stringify([{ source: 2, category: 'fact', text: 'The cache lives in Redis.' }]);
      const mock = await startMock(host, { home: box.home, answer: () => answer });
      try {
        mock.writeConfig();
        await ok('install', 'claude-code', 'codex');
        box.write(join(box.dataDir, 'config.json'), JSON.stringify({ learningTool: host, learningEvery: 1 }));
        await hooksOf(box, claudeCodeTool).turn(
          { prompt: 'Where is the cache?', reply: 'In Redis.' },
          mock.env,
        );
        await eventually(() =>
          expect(box.read(join(box.dataDir, 'health/learn.job.json'))).toContain('lastRun'),
        );

        expect(JSON.parse(await ok('status', '--json')).problems).toEqual([]);
        expect(box.contents()).toEqual(['Where is the cache?', 'In Redis.', 'The cache lives in Redis.']);
        const request = JSON.parse(mock.requests.at(-1) ?? '');
        expect(JSON.stringify(request)).toContain('Where is the cache?');
        expect(
          (request.tools ?? []).map((tool: { name?: string; type: string }) => tool.name ?? tool.type),
        ).toEqual([]);
      } finally {
        await mock.stop();
      }
    });
  });
}
