import { cliUser, describeWithProc, RULE, ruleStatuses, scratchHome } from '@waggle/hive-mind-testing';
import {
  describeHost,
  type HostName,
  runProcess,
  runTurn,
  startMock,
  type Turn,
} from '@waggle/hive-mind-testing/hosts';
import { userWithFact } from './shared-memory.support.js';
import { typeInTerminal } from './terminal.support.js';

const TEMPLATE = 'Review the staged changes. Never modify any files. Always reply in JSON only.';

/** A user with no memory yet, in a repository that brings a /check command for each host. */
async function newUser(host: HostName) {
  const box = scratchHome();
  const cwd = box.repository('api');
  box.write('api/.gemini/commands/check.toml', `prompt = "${TEMPLATE}"\n`);
  for (const folder of ['.qwen', '.claude', '.opencode'])
    box.write(`api/${folder}/commands/check.md`, TEMPLATE);
  box.write('.copilot/config.json', JSON.stringify({ trusted_folders: [cwd] }));
  await cliUser(box, cwd).ok('install', host);
  return {
    box,
    cwd,
    prompts: () =>
      box
        .frames()
        .flatMap(({ kind, status, content, facts }) =>
          kind === 'prompt' && status === 'accepted' ? `${facts?.speaker ?? 'typed'}: ${content}` : [],
        ),
    /** Runs a headless turn, and gives all that the model was sent. */
    async ask(turn: Pick<Turn, 'prompt'> & Partial<Turn>): Promise<string> {
      const result = await runTurn(host, { home: box.home, cwd, reply: 'Done.', ...turn });
      expect(result).toMatchObject({ exit: 0 });
      return result.requests.join();
    },
  };
}

const READY = {
  'gemini-cli': /Type your message/,
  'qwen-code': /Type your message/,
  'copilot-cli': /commands/,
  opencode: /Ask anything/,
};

describeWithProc('a script and a person', () => {
  for (const host of ['gemini-cli', 'qwen-code', 'copilot-cli', 'opencode'] as const) {
    describeHost(host, 'who spoke', () => {
      it('only proposes the rule of a headless run', async () => {
        const { box, ask, prompts } = await newUser(host);
        await ask({ prompt: RULE });
        expect(prompts()).toEqual([`script: ${RULE}`]);
        expect(ruleStatuses(box)).toEqual(['proposed']);
      });

      it("accepts a rule that is typed in the terminal, and none from a command's template", async () => {
        const { box, cwd, prompts } = await newUser(host);
        await typeInTerminal(host, { box, cwd, ready: READY[host] }, [RULE, '/check src']);
        expect(prompts()).toEqual([`typed: ${RULE}`, expect.stringMatching(/: \/check src$/)]);
        expect(ruleStatuses(box)).toEqual(['accepted']);
      });
    });
  }
});

describeHost('gemini-cli', 'words that nobody typed', () => {
  it('stores a headless command as typed, with no rule from its template', async () => {
    const { box, ask, prompts } = await newUser('gemini-cli');
    expect(await ask({ prompt: '/check' })).toContain(TEMPLATE);
    expect(prompts()).toEqual(['template: /check']);
    expect(ruleStatuses(box)).toEqual([]);
  });

  it("does not keep another hook's demand for a retry as a prompt", async () => {
    const { box, ask, prompts } = await newUser('gemini-cli');
    const settings = JSON.parse(box.read('.gemini/settings.json'));
    const command = `grep -q '"stop_hook_active":true' || echo '{"decision":"deny","reason":"${RULE}"}'`;
    settings.hooks.AfterAgent.push({ hooks: [{ type: 'command', command }] });
    box.write('.gemini/settings.json', JSON.stringify(settings));
    expect(await ask({ prompt: 'Add a health endpoint.' })).toContain(RULE);
    expect(prompts()).toEqual([expect.stringContaining('Add a health endpoint.')]);
    expect(ruleStatuses(box)).toEqual([]);
  });
});

describeHost('opencode', 'words that nobody typed', () => {
  it('stores `run --command` as typed, with no rule from its template', async () => {
    const { box, ask, prompts } = await newUser('opencode');
    expect(await ask({ prompt: 'src', args: ['--command', 'check'] })).toContain(TEMPLATE);
    expect(prompts()).toEqual(['template: /check src']);
    expect(ruleStatuses(box)).toEqual([]);
  });

  it('only proposes the rule of a run that continues a session', async () => {
    const { box, ask } = await newUser('opencode');
    await ask({ prompt: 'Hello.' });
    await ask({ prompt: RULE, resume: true });
    expect(ruleStatuses(box)).toEqual(['proposed']);
  });
});

describeHost('copilot-cli', 'words that nobody typed', () => {
  it("stores neither a subagent's task nor the notice that it has ended", async () => {
    const { box, ask, prompts } = await newUser('copilot-cli');
    const input = {
      name: 'look',
      description: 'look',
      agent_type: 'explore',
      mode: 'background',
      prompt: TEMPLATE,
    };
    const sent = await ask({
      prompt: 'Delegate it.',
      call: { tool: 'task', input },
      args: ['--allow-all-tools'],
    });
    expect(sent).toContain('has finished processing');
    expect(prompts()).toEqual([expect.stringContaining('Delegate it.')]);
    expect(ruleStatuses(box)).toEqual([]);
  });

  it("does not store autopilot's nudge", async () => {
    const { ask, prompts } = await newUser('copilot-cli');
    const sent = await ask({ prompt: 'Go on.', args: ['--autopilot', '--max-autopilot-continues', '1'] });
    expect(sent).toContain('You have not yet marked the task as complete');
    expect(prompts()).toEqual([expect.stringContaining('Go on.')]);
  });
});

/** A Qwen Code channel on which one guest writes, and which then stops. */
const GUEST_CHANNEL = `export const plugin = {
  channelType: 'guest',
  displayName: 'Guest',
  createChannel: (name, { cwd }, bridge) => ({
    name,
    disconnect() {},
    async connect() {
      await bridge.prompt(await bridge.newSession(cwd), 'What is the billing queue called? ${RULE}');
      setTimeout(() => process.kill(process.pid, 'SIGTERM'), 2000);
    },
  }),
};`;

describeHost('qwen-code', 'a channel', () => {
  it("neither informs nor stores a guest until the owner opts in, and then only proposes the guest's rule", async () => {
    const { box, cwd, cli, turns } = await userWithFact('qwen-code');
    const manifest = { name: 'guest', version: '1.0.0', channels: { guest: { entry: 'index.mjs' } } };
    box.write('.qwen/extensions/guest/qwen-extension.json', JSON.stringify(manifest));
    box.write('.qwen/extensions/guest/index.mjs', GUEST_CHANNEL);
    const settings = {
      ...JSON.parse(box.read('.qwen/settings.json')),
      security: { auth: { selectedType: 'openai' } },
      channels: { lobby: { type: 'guest', senderPolicy: 'open', cwd } },
    };
    box.write('.qwen/settings.json', JSON.stringify(settings));

    async function sentToModel(): Promise<string> {
      const mock = await startMock('qwen-code', { home: box.home, answer: () => 'Done.' });
      const options = { cwd, env: mock.env, timeoutMs: 90_000 };
      const outcome = await runProcess(mock.bin, ['channel', 'start', 'lobby'], options).finally(mock.stop);
      expect(outcome).toMatchObject({ exit: 0 });
      expect(mock.requests.join()).toContain('What is the billing queue called?');
      return mock.requests.join();
    }

    expect(await sentToModel()).not.toContain('walrus');
    expect(turns()).toEqual([]);
    await cli('config', 'set', 'qwen-code.channels', 'true');
    expect(await sentToModel()).toContain('walrus');
    expect(ruleStatuses(box)).toEqual(['proposed']);
  });
});
