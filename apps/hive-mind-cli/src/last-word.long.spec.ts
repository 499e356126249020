import { hooksOf } from '@waggle/hive-mind-testing';
import { toolNamed } from './choose-tools.js';
import { newUser } from './cli.support.js';

const RULE = 'Always deploy with the tapir script.';
const QUESTION = 'How do we deploy, and with which script?';

/** Someone who has said the rule twice, heard it echoed, and has a digest of that. */
async function deployer() {
  const user = newUser();
  const { box, claude, ok } = user;
  await ok('install', 'claude-code', 'hermes');
  await claude.turn({
    session: 'a',
    prompt: `Fix the pelican build. ${RULE}`,
    reply: 'The pelican build is fixed. I will use the tapir script for each deploy.',
  });
  await claude.turn({
    session: 'b',
    prompt: 'always deploy with the tapir script',
    reply: 'Tapir script it is, whenever I deploy. The pelican is well.',
  });
  expect(await ok('digest')).toContain('tapir');
  box.program('claude', `/bin/cat >> ${box.home}/asked; echo []`);
  return { ...user, rule: String(box.frames().find(({ kind }) => kind === 'note')?.id) };
}

type User = Awaited<ReturnType<typeof deployer>>;

const VERDICTS: Record<string, (user: User) => Promise<unknown>> = {
  reject: ({ ok, rule }) => ok('inbox', 'reject', rule),
  archive: ({ ok, rule }) => ok('notes', 'archive', rule),
  edit: ({ ok, rule }) => ok('notes', 'edit', rule, 'Always deploy with the okapi script.'),
  replace: ({ claude }) =>
    claude.turn({ session: 'c', prompt: 'From now on, deploy with the okapi script.', reply: 'Yes.' }),
  withdraw: ({ claude }) =>
    claude.turn({ session: 'c', prompt: 'forget the rule about deploying', reply: 'Yes.' }),
  forget: ({ ok, rule }) => ok('forget', rule),
};

const given = async (ran: Promise<{ stdout: string }>) => (await ran).stdout;

const WAYS: Record<string, (user: User) => Promise<string>> = {
  'the brief': ({ claude }) => given(claude.play('session-start', { session: 'start' })),
  'a prompt': ({ claude }) =>
    given(
      claude.play('user-prompt-submit', { session: 'ask', prompt: `${QUESTION} And the pelican build?` }),
    ),
  'a host with no session start': ({ box }) =>
    given(hooksOf(box, toolNamed('hermes')).play('user-prompt-submit', { prompt: QUESTION })),
  'a new digest': async ({ ok }) => (await ok('digest')) + (await ok('context')),
  'the show command': async ({ ok }) => (await ok('show', '1')) + (await ok('show', '3')),
  get_context: ({ call }) => call('get_context', { task: QUESTION }),
  recall_memory: async ({ call }) =>
    (await call('recall_memory', { query: 'tapir pelican' })) +
    (await call('recall_memory', { query: '', limit: 50 })),
  get_frames: ({ call }) => call('get_frames', { ids: [1, 2, 3, 4, 5, 6], neighbours: 5 }),
  async learningTool({ box, ok, cwd }) {
    await ok('config', 'set', 'learningTool', 'claude-code');
    await ok('job', 'learn', JSON.stringify({ project: { key: cwd, root: cwd }, session: 'a' }));
    return box.read('asked');
  },
};

describe.each(Object.entries(VERDICTS))('after the verdict "%s"', (verdict, judge) => {
  let user: User;
  beforeAll(async () => {
    user = await deployer();
    await judge(user);
  });

  if (verdict === 'edit' || verdict === 'forget')
    it('the wording is in no file', () => {
      expect(['tapir', 'Tapir'].flatMap((word) => user.box.filesHolding(word, user.box.dataDir))).toEqual([]);
    });

  it.each(Object.entries(WAYS))('%s gives the rest of its turns, without the wording', async (_way, read) => {
    const text = await read(user);
    expect(text).not.toMatch(/tapir/i);
    expect(text).toContain('pelican');
  });

  it.each(['get_status', 'list_inbox'])('%s does not give the wording', async (tool) => {
    expect(await user.call(tool, {})).not.toMatch(/tapir/i);
  });
});
