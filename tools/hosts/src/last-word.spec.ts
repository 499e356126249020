import { join } from 'node:path';
import { claudeCodeTool } from '@waggle/hive-mind-hooks-claude-code';
import { type CliUser, cliUser, eventually, hooksOf, scratchHome } from '@waggle/hive-mind-testing';
import { describeHost, type HostName, runTurn, startMock } from '@waggle/hive-mind-testing/hosts';
import { type Postgres, startPostgres } from '@waggle/hive-mind-testing/postgres';
import { typeInTerminal } from './terminal.support.js';

/** Each verdict gets a rule of its own, so that one request shows all three, beside one that stays. */
const ANIMALS = ['tapir', 'okapi', 'walrus', 'pelican'];

async function newMachine() {
  const box = scratchHome();
  const user = cliUser(box, box.repository('api', 'https://example.com/acme/api.git'));
  await user.ok('install', 'claude-code', 'codex');
  return user;
}

async function judge({ box, ok }: CliUser): Promise<void> {
  const [rejected = '', edited = '', forgotten = ''] = ANIMALS.map((animal) =>
    String(box.frames().find(({ kind, content }) => kind === 'note' && content.includes(animal))?.id),
  );
  await ok('inbox', 'reject', rejected);
  await ok('notes', 'edit', edited, 'Never wake the heron.');
  await ok('forget', forgotten);
}

async function animalsSentBy(host: HostName, { box, cwd }: CliUser): Promise<string[]> {
  const prompt = 'What must I feed, wake, greet or count?';
  const sent = (await runTurn(host, { home: box.home, cwd, prompt, reply: 'Noted.' })).requests.join();
  return [...ANIMALS, 'heron'].filter((animal) => sent.includes(animal));
}

for (const host of ['claude-code', 'codex'] as const) {
  describeHost(host, 'the last word', () => {
    let server: Postgres;
    beforeAll(async () => {
      server = await startPostgres({ fsync: 'off' });
      await server.addRoles('alice');
    });
    afterAll(() => server?.remove());

    it('sends no rule that was rejected, edited or forgotten, here or on a second machine', async () => {
      const [laptop, desktop] = [await newMachine(), await newMachine()];
      const database = await server.addDatabase();
      await cliUser().ok('sync', 'connect', server.url('admin', database));
      const syncBoth = async () => {
        for (const { ok } of [laptop, desktop]) await ok('sync', 'now');
      };
      await hooksOf(laptop.box, claudeCodeTool).turn({
        cwd: laptop.cwd,
        prompt:
          'Always feed the tapir. Never wake the okapi. Always greet the walrus. Always count the pelican.',
        reply: 'I will feed the tapir. I will not wake the okapi. I will greet the walrus.',
      });
      for (const { ok } of [laptop, desktop]) await ok('sync', 'connect', server.url('alice', database));
      await syncBoth();
      expect(await animalsSentBy(host, desktop)).toEqual(ANIMALS);

      await judge(laptop);
      await syncBoth();
      for (const machine of [laptop, desktop])
        expect(await animalsSentBy(host, machine)).toEqual(['pelican', 'heron']);
    });

    it('sends none that its own model had drawn, in words of its own', async () => {
      const user = await newMachine();
      const { box, cwd } = user;
      const drawn = [
        'The tapir is fed at noon.',
        'The okapi wakes at nine.',
        'The walrus is greeted first.',
        'The pelican is counted daily.',
      ];
      const answer = JSON.stringify(drawn.map((text) => ({ source: 1, category: 'fact', text })));
      const mock = await startMock(host, { home: box.home, answer: () => answer });
      const settings = join(box.dataDir, 'config.json');
      try {
        mock.writeConfig();
        box.write(settings, JSON.stringify({ learningTool: host, learningEvery: 1 }));
        const prompt =
          'noon was when i fed our tapir. our okapi woke at nine. i greeted our walrus first. i counted one pelican.';
        await hooksOf(box, claudeCodeTool).turn({ cwd, prompt, reply: 'I see.' }, mock.env);
        await eventually(() => expect(box.contents()).toEqual(expect.arrayContaining(drawn)));
      } finally {
        await mock.stop();
      }
      box.write(settings, '{}');
      await judge(user);
      await user.ok(
        'notes',
        'pin',
        String(box.frames().find(({ content }) => content.includes('heron'))?.id),
      );
      expect(await animalsSentBy(host, user)).toEqual(['pelican', 'heron']);
    });
  });
}

for (const host of ['gemini-cli', 'qwen-code'] as const) {
  describeHost(host, 'a rule that is typed', () => {
    it('is announced on the screen, and not to the model', async () => {
      const box = scratchHome();
      const cwd = box.repository('api');
      await cliUser(box, cwd).ok('install', host);
      const session = { box, cwd, ready: /Type your message/ };
      const { screen, requests } = await typeInTerminal(host, session, ['Never push to main.', 'carry on']);
      expect(screen).toContain('hive-mind: Noted rule');
      expect(requests.join()).not.toContain('Noted rule');
    });
  });
}
