import { rmSync } from 'node:fs';
import { describeHost, type HostName } from '@waggle/hive-mind-testing/hosts';
import { FACT, userWithFact } from './shared-memory.support.js';

const first = { prompt: 'Which "queue" suits billing?', reply: 'The pelican cache goes with it.' };
const second = { prompt: 'And for größe 設定?', reply: 'Nothing more.' };

const RESUMING: HostName[] = ['gemini-cli', 'qwen-code', 'copilot-cli', 'opencode', 'hermes', 'pi', 'kilo'];

for (const host of [...RESUMING, 'cline', 'droid'] as const) {
  describeHost(host, 'one memory', () => {
    let user: Awaited<ReturnType<typeof userWithFact>>;
    beforeAll(async () => void (user = await userWithFact(host)));

    it("gives the model another tool's fact, and stores the turn once with the file that it wrote", async () => {
      const requests = await user.ask({ ...first, edit: 'note.txt' });
      // A host also asks its model for titles and the like.
      expect(Math.max(...requests.map((request) => request.split(FACT).length - 1))).toBe(1);
      const turns = user.turns();
      expect(turns).toMatchObject([
        { tool: host, kind: 'prompt', content: first.prompt },
        {
          tool: host,
          content: expect.stringContaining(first.reply),
          parent: turns[0]?.uid,
          files: [expect.stringMatching(/note\.txt$/)],
        },
      ]);
      await user.cli('verify', host);
    });

    if (RESUMING.includes(host))
      it("stores a resumed session's next turn as a turn of its own, and the model still has the fact", async () => {
        expect((await user.ask({ ...second, resume: true })).join()).toContain(FACT);
        const turns = user.turns().slice(2);
        expect(turns).toMatchObject([
          { content: second.prompt },
          { content: second.reply, parent: turns[0]?.uid },
        ]);
        expect(turns[1]?.files ?? []).toEqual([]);
      });

    it('still answers once the data folder has been deleted', async () => {
      rmSync(user.box.dataDir, { recursive: true });
      expect((await user.ask(second)).join()).toContain('And for');
    });
  });
}
