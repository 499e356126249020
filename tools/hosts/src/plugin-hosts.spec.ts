// Pi, Kilo and Cline, each of which loads a plugin of ours.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cliUser, RULE, ruleStatuses, scratchHome } from '@waggle/hive-mind-testing';
import {
  createFile,
  describeHost,
  type ModelRequest,
  offersTools,
  type Reply,
  runProcess,
} from '@waggle/hive-mind-testing/hosts';
import { BUILD, expectHandedTo, FILE, TASK, workOnTask } from './cut-off.support.js';
import { atKeyboard, connected, HOSTS, type PluginHost } from './plugin-hosts.support.js';
import { FACT, userWithFact } from './shared-memory.support.js';

const TEMPLATE = 'Review the staged changes. Never modify any files.';

const RULE_FILES = {
  pi: ['.pi/agent/AGENTS.md', 'api/AGENTS.md'],
  kilo: ['.config/kilo/AGENTS.md', '.kilo/rules/a.md', 'api/AGENTS.md', 'api/.kilo/rules/a.md'],
  cline: [
    '.cline/rules/b.md',
    '.agents/AGENTS.md',
    'Documents/Cline/Rules/c.md',
    'api/AGENTS.md',
    'api/.clinerules/d.md',
    'api/.cline/rules/e.md',
  ],
};

const isTurn = ({ json }: ModelRequest) => JSON.stringify(json.tools ?? []).includes('"name"');

async function newUser(host: PluginHost) {
  const box = scratchHome();
  const user = cliUser(box, box.repository('api'));
  await user.ok('install', host);
  const said = (wanted: string) => box.frames().filter(({ kind }) => kind === wanted);
  const prompts = () =>
    said('prompt').map(({ facts, content }) => `${facts?.speaker ?? 'typed'}: ${content}`);
  return { ...user, said, prompts };
}

for (const host of Object.keys(HOSTS) as PluginHost[])
  describeHost(host, 'a plugin', () => {
    const { headless, templates, run } = HOSTS[host];

    it("gives the model another tool's fact, the MCP server and its own rule files, and stores a script's turn once", async () => {
      const files = Object.fromEntries(RULE_FILES[host].map((path) => [path, `Mind ${path}.\n`]));
      const { box, cli, ask, turns } = await userWithFact(host, { flags: ['--mcp'], files });
      const turn = { prompt: `Which "queue" suits billing? ${RULE}`, reply: 'The pelican größe 設定.' };
      const last =
        (await ask({ ...turn, edit: 'note.txt' })).findLast((body) => body.includes('"tools"')) ?? '';
      expect(last.split(FACT)).toHaveLength(2);
      expect(last).toContain('recall_memory');
      expect(RULE_FILES[host].filter((path) => !last.includes(`Mind ${path}.`))).toEqual([]);
      expect(turns()).toMatchObject([
        { tool: host, content: turn.prompt, facts: { speaker: 'script' } },
        { content: turn.reply, parent: turns()[0]?.uid, files: [expect.stringMatching(/note\.txt$/)] },
      ]);
      expect(ruleStatuses(box)).toEqual(['proposed']);
      await cli('verify', host);
      expect(JSON.parse(await cli('import', host, '--json'))).toMatchObject({
        added: 0,
        known: 2,
        problems: [],
      });

      rmSync(box.dataDir, { recursive: true });
      expect((await ask({ prompt: 'Still there?', reply: 'Yes.' })).join()).toContain('Still there?');
    });

    it("hands a turn that is killed to the next session's first request", async () => {
      const user = await newUser(host);
      await workOnTask(user, {
        calls: [createFile(host, join(user.cwd, FILE)), run(BUILD)],
        cut: 'SIGKILL',
        isTurn,
        async connect(answer) {
          const mock = await connected(host, user, answer);
          return { ...mock, args: [...mock.args, ...headless] };
        },
      });
      await expectHandedTo(host, user, { prompt: 'continue please' });
      expect(await user.json('import')).toMatchObject({ added: 0, known: 3, problems: [] });
    });

    it('accepts a typed rule and none from a template, and gives the rule again after a compaction', async () => {
      const user = await newUser(host);
      const { box, said, prompts, json } = user;
      box.write(`${templates}/check.md`, `${TEMPLATE}\n`);
      box.write('.pi/agent/settings.json', JSON.stringify({ compaction: { keepRecentTokens: 1 } }));
      const answer = (request: ModelRequest) => `${isTurn(request) ? 'Reply' : 'Summary'} ${request.index}.`;
      await atKeyboard(host, user, answer, async ({ type, until, requests }) => {
        async function ask(line: string) {
          const before = said('reply').length;
          await type(line);
          await until(() => said('reply').length > before);
          return requests.findLast(offersTools) ?? '';
        }
        await ask(RULE);
        expect(await ask('/check src')).toContain(TEMPLATE);
        const before = requests.length;
        await type('/compact');
        await until(() => requests.length > before);
        const after = await ask('What next?');
        expect(after.slice(after.lastIndexOf('Summary '))).toMatch(/<hive-mind-memory>[^]*pnpm/);
      });
      const heard = [`typed: ${RULE}`, 'template: /check src', 'typed: What next?'];
      expect([prompts(), ruleStatuses(box)]).toEqual([heard, ['accepted']]);
      expect(await json('import')).toMatchObject({ added: 0, problems: [] });
      expect([prompts(), ruleStatuses(box)]).toEqual([heard, ['accepted']]);
    });
  });

describeHost('cline', 'its default mode', () => {
  it("stores the summary that ends the turn, and neither the host's reminder nor a subagent's turn", async () => {
    const user = await newUser('cline');
    const replies: Reply[] = [
      { tool: 'spawn_agent', input: { systemPrompt: 'You search.', task: 'Never use npm.' } },
      'Nothing found.',
      'A plain reply.',
      { tool: 'submit_and_exit', input: { summary: 'Coupons are single-use now.', verified: true } },
    ];
    const { bin, env, stop } = await connected('cline', user, () => replies.shift() ?? 'No more.');
    await runProcess(bin, [TASK], { cwd: user.cwd, env, timeoutMs: 60_000 }).finally(stop);
    expect(user.box.contents()).toEqual([TASK, 'Coupons are single-use now.']);
    expect(await user.json('import')).toMatchObject({ added: 0, known: 2, problems: [] });
  });
});

describeHost('cline', 'its hub', () => {
  it('keeps two sessions that run at once in their own projects', async () => {
    const user = await newUser('cline');
    const projects = [user.cwd, user.box.repository('web')];
    let waiting = 0;
    const { bin, env, stop } = await connected('cline', user, async ({ body }) => {
      for (waiting++; waiting < projects.length;) await sleep(100);
      return `Answered in ${projects.find((cwd) => body.includes(`Asked in ${cwd}`))}.`;
    });
    const options = { env: { ...env, CLINE_SESSION_BACKEND_MODE: 'hub' }, timeoutMs: 90_000 };
    try {
      await runProcess(bin, ['hub', 'start'], { ...options, cwd: user.box.home });
      await Promise.all(
        projects.map((cwd) =>
          runProcess(bin, [...HOSTS.cline.headless, `Asked in ${cwd}.`], { ...options, cwd }),
        ),
      );
    } finally {
      waiting = projects.length;
      await stop();
    }
    expect(
      user.box
        .frames()
        .map(({ project, content }) => `${project}: ${content}`)
        .sort(),
    ).toEqual(projects.flatMap((cwd) => [`${cwd}: Answered in ${cwd}.`, `${cwd}: Asked in ${cwd}.`]));
  });
});
