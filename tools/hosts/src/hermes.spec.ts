import { cliUser, RULE, ruleStatuses, scratchHome } from '@waggle/hive-mind-testing';
import { describeHost, offersTools, runProcess, startMock } from '@waggle/hive-mind-testing/hosts';
import { FACT, userWithFact } from './shared-memory.support.js';
import { typeInTerminal } from './terminal.support.js';

const CONFIG = '.hermes/config.yaml';
const turn = { prompt: 'Which queue suits billing?', reply: 'The pelican cache goes with it.' };

/** Runs one of Hermes's own commands, with a model that is over its rate limit. */
async function hermes(
  { box, cwd }: { box: { home: string }; cwd: string },
  args: (model: string[]) => string[],
) {
  const mock = await startMock('hermes', {
    home: box.home,
    answer() {
      throw Object.assign(new Error('Rate limit reached'), { status: 429 });
    },
  });
  return runProcess(mock.bin, args(mock.args), { cwd, env: mock.env, timeoutMs: 120_000 }).finally(mock.stop);
}

describeHost('hermes', 'consent and config', () => {
  it('agrees with Hermes about consent that is left to the user', async () => {
    const { box, cwd, ask, turns } = await userWithFact('hermes', { flags: ['--no-auto-accept'] });
    const verify = async () => (await cliUser(box, cwd).run(['verify', 'hermes'])).exit;
    expect((await ask(turn)).join()).not.toContain(FACT);
    expect([turns(), await verify()]).toEqual([[], 1]);
    expect((await ask({ ...turn, env: { HERMES_ACCEPT_HOOKS: '1' } })).join()).toContain(FACT);
    expect([turns().length, await verify()]).toEqual([2, 0]);
  });

  it('leaves the config as Hermes would have written it, after Hermes has rewritten it', async () => {
    const files = {
      [CONFIG]: '# Mine\nhooks:\n  pre_llm_call:\n    - command: echo mine\nvoice:\n  auto_tts: off\n',
    };
    const [user, without] = [await userWithFact('hermes', { flags: ['--mcp'], files }), cliUser()];
    without.box.write(CONFIG, files[CONFIG]);
    for (const one of [user, without])
      expect(await hermes(one, () => ['config', 'set', 'display.compact', 'true'])).toMatchObject({
        exit: 0,
      });
    expect(user.box.read(CONFIG)).not.toContain('# Mine');
    await user.cli('verify', 'hermes');
    await user.cli('uninstall', 'hermes');
    expect(user.box.read(CONFIG)).toBe(without.box.read(CONFIG));
    expect(
      Object.keys(user.box.snapshot('.hermes')).filter((path) => /hive-mind|allowlist\.json$/.test(path)),
    ).toEqual([]);
  });
});

describeHost('hermes', 'a session', () => {
  it('hands on a one-shot run that ends at a rate limit, and only proposes its rule', async () => {
    const user = await userWithFact('hermes', { files: { [CONFIG]: 'agent:\n  api_max_retries: 1\n' } });
    await hermes(user, (model) => [...model, '-z', RULE]);
    expect(user.turns()).toMatchObject([{ content: RULE, facts: { speaker: 'script', ending: 'limit' } }]);
    expect(ruleStatuses(user.box)).toEqual(['proposed']);
  });

  it('accepts a rule that is typed, gives it again after a compaction, and an import then adds nothing', async () => {
    const box = scratchHome();
    const { cwd, ok, json } = cliUser(box, box.repository('api'));
    box.write(CONFIG, 'compression:\n  protect_first_n: 0\n  protect_last_n: 2\n');
    await ok('install', 'hermes');
    const lines = [RULE, 'What does total do?', 'Where is the cart?', 'Is it tested?', '/compress', 'Go on.'];
    const { requests } = await typeInTerminal(
      'hermes',
      { box, cwd, ready: /❯/, unanswered: ['/compress'] },
      lines,
    );
    expect(ruleStatuses(box)).toEqual(['accepted']);
    const last = requests.findLast((body) => body.includes('Go on.') && offersTools(body));
    expect(last).toContain('CONTEXT COMPACTION');
    expect(last?.split(`rule] ${RULE}`)).toHaveLength(2);
    expect(await json('import', 'hermes')).toMatchObject({ added: 0, known: 10, problems: [] });
  });
});
