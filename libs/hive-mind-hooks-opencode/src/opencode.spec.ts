import { join } from 'node:path';
import { machineOf, verifyTool } from '@waggle/hive-mind-hooks-core';
import {
  drivePlugin,
  fixturesIn,
  installedIn,
  RULE,
  type ScratchHome,
  scratchHome,
} from '@waggle/hive-mind-testing';
import type * as Plugin from './in-host/plugin.js';
import { opencodeTool } from './index.js';

const fixture = fixturesIn(new URL('../fixtures', import.meta.url));
const PLUGIN = '.config/opencode/plugins/hive-mind.js';
const recorded = {
  chat: fixture('chat.message') as { input: object; output: { parts: object[] } },
  data: fixture('client.session.messages'),
  created: fixture('session.created'),
  idle: fixture('session.idle'),
  failure: {},
};

/** The recorded turn, ended as `opencode run` ends it: events are not awaited, and it exits after `dispose`. */
const playTurn = (box: ScratchHome, changes: object = {}) =>
  drivePlugin(
    box,
    PLUGIN,
    { ...recorded, directory: box.folder('project'), ...changes },
    async (plugin: typeof Plugin, { chat, data, created, failure, idle, directory }) => {
      const hooks = await plugin.HiveMind({
        directory,
        client: { session: { messages: async () => ({ data }) } },
      });
      let ticks = 0;
      setInterval(() => ticks++, 1);
      void hooks.event({ event: created });
      await hooks['chat.message'](chat.input, chat.output);
      void hooks.event({ event: failure });
      void hooks.event({ event: idle });
      void hooks.event({ event: idle });
      await hooks.dispose();
      setImmediate(() => process.exit());
      return { parts: chat.output.parts, ticks };
    },
  );

it('stores the recorded turn once, with its files and without quotes or our own part, before the host exits', async () => {
  const { box, turn } = await installedIn(scratchHome(), opencodeTool);
  await turn({ prompt: 'Pick a database.', reply: 'We chose the walrus database.' });
  const { parts, ticks } = await playTurn(box);
  expect(parts[1]).toMatchObject({
    id: expect.stringMatching(/^prt_/),
    synthetic: true,
    text: expect.stringContaining('walrus'),
  });
  expect(ticks).toBeGreaterThan(0);
  expect(box.frames().slice(2)).toMatchObject([
    { content: 'Which database do we use?' },
    {
      content: 'We use SQLite in WAL mode.',
      parent: box.frames()[2]?.uid,
      files: [expect.stringMatching(/notes\.txt$/)],
    },
  ]);
  expect(box.read(PLUGIN)).not.toMatch(/sqlite|Sync\(/i);
});

it("stores nothing of a subagent's session", async () => {
  const { box } = await installedIn(scratchHome(), opencodeTool);
  const properties = { ...(recorded.idle.properties as object), info: { parentID: 'ses_parent' } };
  await playTurn(box, { created: { type: 'session.created', properties } });
  expect(box.frames()).toEqual([]);
});

it('gives the rules again once for each compaction, whether or not it was heard of as it began', async () => {
  const { box, turn } = await installedIn(scratchHome(), opencodeTool);
  await turn({ prompt: RULE });
  const compacted = fixture('session.compacted') as { properties: { sessionID: string } };
  const given = await drivePlugin(
    box,
    PLUGIN,
    { compacted, directory: box.folder('project') },
    async ({ HiveMind }: typeof Plugin, { compacted, directory }) => {
      const hooks = await HiveMind({ directory, client: undefined as never });
      const { sessionID } = compacted.properties;
      async function ask(id: string) {
        const output = { message: { id }, parts: [{ type: 'text', text: `Look at ${id}.` }] };
        await hooks['chat.message']({ sessionID }, output);
        return JSON.stringify(output.parts).includes('pnpm');
      }
      const [first, second] = [await ask('msg_1'), await ask('msg_2')];
      await hooks['experimental.session.compacting']({ sessionID });
      const afterItBegan = await ask('msg_3');
      await hooks.event({ event: compacted });
      const afterItEnded = await ask('msg_4');
      await hooks.event({ event: compacted });
      return { first, second, afterItBegan, afterItEnded, afterAnother: await ask('msg_5') };
    },
  );
  expect(given).toEqual({
    first: true,
    second: false,
    afterItBegan: true,
    afterItEnded: false,
    afterAnother: true,
  });
});

it('lets the turn go on, and ends the runtime, when that hangs', async () => {
  const { box } = await installedIn(scratchHome(), opencodeTool, { hookTimeout: 1 });
  const pidFile = join(box.root, 'pid');
  const hang = `require('fs').writeFileSync(${JSON.stringify(pidFile)}, String(process.pid)); setTimeout(() => {}, 9e4)`;
  box.write('.hive-mind/runtime/opencode/hook.cjs', hang);
  const parts = await drivePlugin(
    box,
    PLUGIN,
    recorded.chat,
    async ({ HiveMind }: typeof Plugin, { input, output }) => {
      await (await HiveMind({ directory: '/', client: undefined as never }))['chat.message'](input, output);
      return output.parts;
    },
  );
  expect(parts).toHaveLength(1);
  const pid = Number(box.read(pidFile));
  expect(() => process.kill(pid, 0)).toThrow('ESRCH');
});

it('never rejects, whatever the host passes or throws', async () => {
  const { box } = await installedIn(scratchHome(), opencodeTool);
  const outcomes = await drivePlugin(
    box,
    PLUGIN,
    recorded,
    async ({ HiveMind }: typeof Plugin, { chat, idle }) => {
      const hooks = await HiveMind({
        directory: '/',
        client: { session: { messages: () => Promise.reject(new Error('down')) } },
      });
      await hooks['chat.message'](chat.input, chat.output);
      const calls = [
        hooks.event({ event: idle }),
        hooks.event(null as never),
        hooks['chat.message'](7, null as never),
      ];
      return (await Promise.allSettled(calls)).map(({ status }) => status);
    },
  );
  expect(outcomes).toEqual(Array(3).fill('fulfilled'));
});

it('fails verify when the installed plugin does not load', async () => {
  const { box } = await installedIn(scratchHome(), opencodeTool);
  box.write(PLUGIN, `${box.read(PLUGIN)}}`);
  const { checks } = await verifyTool(opencodeTool, machineOf(box.env));
  expect(checks.filter(({ level }) => level === 'fail').map(({ name }) => name)).toEqual([
    'entries',
    'save and recall',
  ]);
});

it('follows XDG_CONFIG_HOME, and on Windows starts the launcher through cmd.exe', () => {
  const machine = {
    ...machineOf({ XDG_CONFIG_HOME: '/xdg' }),
    platform: 'win32',
    dataDir: 'C:\\Tool Box',
  } as const;
  const [file] = opencodeTool.files?.(machine, {}) ?? [];
  expect(file?.path).toBe('/xdg/opencode/plugins/hive-mind.js');
  expect(file?.codec.register('', [{ lifecycle: 'stop', command: '', timeout: 5 }])).toContain(
    JSON.stringify(['cmd.exe', '/d', '/c', 'call', 'C:\\Tool Box\\runtime\\opencode\\launch.cmd']),
  );
});

it.each([
  [{ name: 'APIError', data: { statusCode: 429 } }, 'limit'],
  [{ name: 'MessageAbortedError' }, 'interrupted'],
])('saves the work of a turn that ends on %j, and none of its remarks', async (error, ending) => {
  const { box } = await installedIn(scratchHome(), opencodeTool);
  const data = (recorded.data as unknown as object[]).slice(0, -1);
  await playTurn(box, {
    data,
    failure: { type: 'session.error', properties: { ...(recorded.idle.properties as object), error } },
  });
  expect(box.frames()).toMatchObject([
    { kind: 'prompt', files: [expect.stringMatching(/notes\.txt$/)], facts: { ending } },
  ]);
});
