import { makeFrame } from '@waggle/hive-mind-shim-core';
import { identifyProject, openStore, saveFrame } from '@waggle/hive-mind-store';
import {
  drivePlugin,
  fixturesIn,
  hookCallsOf,
  hooksOf,
  installedIn,
  RULE,
  type ScratchHome,
  scratchHome,
} from '@waggle/hive-mind-testing';
import type * as Handler from './in-host/directory-hook.js';
import type * as Plugin from './in-host/plugin.js';
import { openclawTool } from './index.js';

type Recorded = Record<string, unknown>;

const fixture = fixturesIn(new URL('../fixtures', import.meta.url));
const PROMPT = 'P_OWNER1 remember that we chose SQLite';
const REPLY = 'Reply number 1 to p_owner1, which is long enough to be streamed as a preview.';

/** A fixture with other values in its `ctx` or `context`. */
function changed(name: string, changes: object): Recorded {
  const recorded = fixture(name);
  const key = 'ctx' in recorded ? 'ctx' : 'context';
  return { ...recorded, [key]: { ...(recorded[key] as object), ...changes } };
}

/** An owner on Telegram, with a global note (heron) and a note in a project (walrus). */
async function gateway(surface: string) {
  const box = scratchHome();
  box.write('.openclaw/openclaw.json', "{ commands: { $include: './commands.json5' } }");
  box.write('.openclaw/commands.json5', "{ ownerAllowFrom: ['telegram:111', 'discord:222', '*'] }");
  await installedIn(box, openclawTool, { choices: { surface } });
  const store = openStore(box.dataDir);
  const note = { tool: 'codex', kind: 'note', category: 'rule' } as const;
  saveFrame(store, makeFrame({ ...note, content: 'The release codename is heron.', project: null }));
  saveFrame(
    store,
    makeFrame({
      ...note,
      content: 'We chose SQLite for walrus.',
      project: identifyProject(box.folder('api')),
    }),
  );
  store.close();
  return box;
}

const turnsIn = (box: ScratchHome) => box.frames().filter(({ tool }) => tool === 'openclaw');

describe('the plugin', () => {
  const fire = (box: ScratchHome, calls: [string, Recorded][], config?: object) =>
    drivePlugin(
      box,
      '.openclaw/extensions/hive-mind/index.js',
      { calls, config },
      async (plugin: typeof Plugin, input) => {
        const handlers = new Map();
        plugin.default.register({ config: input.config, on: (name, handler) => handlers.set(name, handler) });
        const results: string[] = [];
        for (const [name, { event, ctx }] of input.calls)
          results.push((await handlers.get(name)(event, ctx))?.prependContext ?? '');
        return results;
      },
    );
  const prompts = (...recorded: Recorded[]) =>
    recorded.map((one): [string, Recorded] => ['before_prompt_build', one]);

  it.each([
    ['429', 'limit'],
    ['sigint', 'interrupted'],
  ])(
    'stores a run that ends on %s as one prompt with no reply, whatever its retries say',
    async (step, ending) => {
      const box = await gateway('plugin');
      const calls = hookCallsOf(box, 'openclaw/headless').filter(
        (call) => call.step === step && /^(before_prompt_build|agent_end)$/.test(call.event),
      );
      await fire(
        box,
        calls.slice(0, 4).map(({ event, payload }) => [event, payload as Recorded]),
      );
      expect(turnsIn(box)).toMatchObject([{ kind: 'prompt', facts: { ending } }]);
    },
  );

  it("stores the owner's turn once with its channel, and gives memory on every turn", async () => {
    const box = await gateway('plugin');
    const results = await fire(box, [
      ...prompts(fixture('before_prompt_build'), fixture('before_prompt_build')),
      ['agent_end', fixture('agent_end')],
      ['before_compaction', fixture('before_compaction')],
      ...prompts(fixture('before_prompt_build.cli'), fixture('before_prompt_build.tui')),
    ]);
    expect(results.map((memory) => memory.includes('heron'))).toEqual([true, true, false, false, true, true]);
    expect(turnsIn(box)).toMatchObject([
      { content: PROMPT, channel: 'telegram' },
      { content: REPLY, channel: 'telegram', parent: turnsIn(box)[0]?.uid },
      { channel: 'local' },
      { channel: 'webchat' },
    ]);
  });

  it('neither stores nor informs strangers, groups, subagents, jobs, heartbeats, incognito threads or other sessions', async () => {
    const box = await gateway('plugin');
    const results = await fire(box, [
      ...prompts(
        ...['stranger', 'group', 'heartbeat', 'webchat'].map((name) =>
          fixture(`before_prompt_build.${name}`),
        ),
        changed('before_prompt_build.group', { senderId: '111' }),
        changed('before_prompt_build.tui', { sessionKey: 'agent:main:dashboard:incognito-1' }),
        changed('before_prompt_build.tui', { inputProvenance: { kind: 'inter_session' } }),
        changed('before_prompt_build.tui', { sessionKey: 'agent:main:subagent:1' }),
        changed('before_prompt_build.tui', { sessionKey: 'agent:main:hook:1', trigger: 'cron' }),
        changed('before_prompt_build.cli', { sessionKey: 'agent:main:cron:7', trigger: 'cron' }),
        {},
      ),
      ['agent_end', changed('agent_end', { senderId: '222' })],
      ['agent_end', changed('agent_end.failed', { sessionKey: 'agent:main:main' })],
    ]);
    expect(results.join('')).toBe('');
    expect(await fire(box, prompts(fixture('before_prompt_build')), { commands: {} })).toEqual(['']);
    expect(turnsIn(box)).toEqual([]);
  });

  const saying = (recorded: Recorded, prompt: string): Recorded => ({ ...recorded, event: { prompt } });
  const statusesIn = (box: ScratchHome) =>
    turnsIn(box).flatMap(({ category, status }) => (category === 'rule' ? status : []));

  it.each([
    ['the terminal UI', 'accepted', fixture('before_prompt_build.tui')],
    ['`openclaw agent`', 'proposed', fixture('before_prompt_build.cli')],
  ])('a rule from %s is %s, and the turn gets memory', async (_, status, recorded) => {
    const box = await gateway('plugin');
    const [memory] = await fire(box, prompts(saying(recorded, RULE)));
    expect(statusesIn(box)).toEqual([status]);
    expect(memory).toContain('heron');
  });

  it("does not store the greeting that /new asks for as the owner's prompt", async () => {
    const box = await gateway('plugin');
    const greeting = 'A new session was started via /new or /reset. Do not mention internal steps.';
    await fire(box, prompts(saying(fixture('before_prompt_build'), greeting)));
    expect(turnsIn(box)).toEqual([]);
  });

  it('tells the owner from a stranger for a plugin that names no speaker', async () => {
    const box = await gateway('plugin');
    const from = (id: string) =>
      hooksOf(box, openclawTool).send('user-prompt-submit', {
        session_id: 'main',
        turn_id: id,
        channel: 'telegram',
        sender: { channel: 'telegram', id },
        prompt: RULE,
      });
    expect((await from('222')).stdout).toBe('');
    expect(turnsIn(box)).toEqual([]);
    expect((await from('111')).stdout).toContain('heron');
    expect(statusesIn(box)).toEqual(['accepted']);
  });

  it("recalls a project's memory only once the setting names it, or all", async () => {
    const box = await gateway('plugin');
    async function recalls(projects: string[]) {
      box.write('.hive-mind/config.json', JSON.stringify({ 'openclaw.projects': projects }));
      return (await fire(box, prompts(fixture('before_prompt_build')))).join().includes('walrus');
    }
    expect([
      await recalls([box.folder('web')]),
      await recalls([box.folder('api')]),
      await recalls(['all']),
    ]).toEqual([false, true, true]);
  });
});

describe('the directory hook', () => {
  /** As in the gateway, messages are not awaited. Gives what was added to the files that all bootstraps share. */
  const fire = (box: ScratchHome, events: (Recorded | null)[]) =>
    drivePlugin(box, '.openclaw/hooks/hive-mind/handler.js', events, async (hook: typeof Handler, input) => {
      const bootstrapFiles: Recorded[] = [];
      for (const event of input) {
        if (event?.action === 'bootstrap') await hook.default({ ...event, context: { bootstrapFiles } });
        else void hook.default(event);
      }
      return bootstrapFiles;
    });
  const [received, bootstrap, sent] = ['message-received', 'agent-bootstrap', 'message-sent'].map(
    fixture,
  ) as [Recorded, Recorded, Recorded];

  it('adds one entry however often it is called, and stores one reply for each turn', async () => {
    const box = await gateway('hook');
    const files = await fire(box, [
      null,
      received,
      received,
      ...Array(5).fill(bootstrap),
      sent,
      changed('message-sent', { content: 'And its second part.' }),
      changed('message-sent', { content: 'For someone else.', conversationId: 'telegram:222' }),
      changed('message-received', { content: '/compact', messageId: '2' }),
      fixture('session-compact-before'),
      changed('message-sent', { content: 'Compacted.' }),
      changed('message-received', { content: 'Next?', messageId: '3' }),
      bootstrap,
      changed('message-received', { content: 'Queued?', messageId: '4' }),
      changed('message-sent', { content: 'Done.' }),
      bootstrap,
      changed('message-sent', { content: 'That too.' }),
      bootstrap,
      changed('message-sent', { content: "A heartbeat's news." }),
    ]);
    expect(files).toEqual([
      {
        name: expect.any(String),
        path: expect.any(String),
        missing: false,
        content: expect.stringContaining('heron'),
      },
    ]);
    expect(turnsIn(box).map(({ content }) => content)).toEqual([
      PROMPT,
      `${REPLY}\n\nAnd its second part.`,
      'Next?',
      'Queued?',
      'Done.',
      'That too.',
    ]);
    expect(turnsIn(box)[1]).toMatchObject({ channel: 'telegram', parent: turnsIn(box)[0]?.uid });
  });

  it('gives no memory to a group, to a run that no message began, or where a stranger has written, even after a restart', async () => {
    const box = await gateway('hook');
    const group = ['message-received.group', 'agent-bootstrap.group', 'message-sent.group'].map(fixture);
    const toStranger = changed('message-sent', { conversationId: 'telegram:222' });
    expect(
      await fire(box, [bootstrap, ...group, fixture('message-received.stranger'), bootstrap, toStranger]),
    ).toEqual([]);
    expect(turnsIn(box)).toEqual([]);
    expect(await fire(box, [received, bootstrap])).toEqual([]);
    expect(turnsIn(box)).toMatchObject([{ content: PROMPT }]);
  });
});
