import { loadSettings } from '@waggle/hive-mind-store';
import { saveLearning, turnsToLearnFrom } from '@waggle/hive-mind-store/internal';
import { ruleStatuses } from '@waggle/hive-mind-testing';
import { setSharing } from './index.js';
import { API, type Machine, newMachine, NOTHING, syncAll, useServer } from './team.support.js';

const { newTeam } = useServer();

async function onSchemaOne() {
  const team = await newTeam({ schema: 1 });
  const connectAs = (role: string) =>
    newMachine().ok('sync', 'connect', team.server.url(role, team.database));
  return {
    ...team,
    connectAs,
    raise: () => connectAs('admin'),
    version: async () => (await team.sql('admin', 'TABLE hive_mind.format'))[0].version,
  };
}

test("only the owner's connect raises the schema, and status says what waits until then", async () => {
  const { laptop, connectAs, version } = await onSchemaOne();
  expect(await connectAs('alice')).toContain('Sync works, but the server has schema 1');
  await laptop.ok('sync', 'share');
  expect(await laptop.ok('sync', 'status')).toMatch(
    /schema 1.*until its owner runs `hive-mind sync connect`/,
  );
  expect(await version()).toBe(1);

  const said = await Promise.all(['admin', 'admin'].map(connectAs));
  expect(said.filter((text) => text.includes('Raised the schema hive_mind to version 2'))).toHaveLength(1);
  expect(await version()).toBe(2);
  await laptop.sync();
  expect(await laptop.ok('sync', 'status')).not.toContain('schema');
});

test('sources and facts stay here through edits elsewhere, and are sent after the raise', async () => {
  const { laptop, desktop, dump, raise } = await onSchemaOne();
  const note = laptop.add('Deploy on Monday.', { source: 'tool_verified' });
  const reply = laptop.add('First this, then that.', { kind: 'reply', facts: { part: 'plan' } });
  const untouched = laptop.add('Left alone.', { source: 'system' });
  const expected = {
    [note]: { source: 'tool_verified', content: 'Deploy on Friday.' },
    [reply]: { facts: { part: 'plan' }, pinned: true },
    [untouched]: { source: 'system' },
  };
  await syncAll(laptop, desktop);
  desktop.edit(note, { content: 'Deploy on Friday.' });
  desktop.edit(reply, { pinned: true });
  await syncAll(desktop, laptop);
  expect(await dump()).not.toMatch(/"source"|"facts"/);
  expect(laptop.memory()).toMatchObject(expected);
  expect([await laptop.sync(), laptop.status()?.backlog]).toEqual([NOTHING, 0]);

  await raise();
  // The machine that has never heard of them writes first.
  desktop.edit(note, { pinned: true });
  await syncAll(desktop, laptop, desktop);
  expect(desktop.memory()).toMatchObject(expected);
  expect(desktop.memory()).toEqual(laptop.memory());
  expect([await laptop.sync(), await desktop.sync()]).toEqual([NOTHING, NOTHING]);
});

test('sending a source after the raise does not put an approved note up for review again', async () => {
  const { laptop, bob, raise } = await onSchemaOne();
  await setSharing(laptop.box.dataDir, API, true);
  const uid = laptop.add('Retries are capped at five.', { source: 'agent_inferred' });
  await syncAll(laptop, bob);
  bob.review(uid, 'accepted');
  await syncAll(bob, laptop);
  await raise();
  expect(await laptop.sync()).toMatchObject({ sent: 1 });
  await bob.sync();
  expect(bob.get(uid)).toMatchObject({ status: 'accepted', reviewed_by: 'bob' });
});

test("a script's prompt gives no accepted rule on another machine, before the raise or after", async () => {
  const { laptop, desktop, raise } = await onSchemaOne();
  const text = 'Always answer with one JSON object.';
  const statusesOfRules = ({ inStore, place, box }: Machine) => {
    const caller = { place, settings: loadSettings(box.dataDir), actor: 'model' } as const;
    inStore((store) => {
      for (const turn of turnsToLearnFrom(store, caller, 's'))
        saveLearning(store, caller, turn, { category: 'rule', text });
    });
    return ruleStatuses(box);
  };
  const parent = laptop.add(text, { kind: 'prompt', session: 's', facts: { speaker: 'script' } });
  laptop.add('{"label": "bug"}', { kind: 'reply', session: 's', parent });
  await syncAll(laptop, desktop);
  expect(statusesOfRules(desktop)).toEqual([]);
  expect([desktop.contents(), laptop.status()?.backlog]).toEqual([['{"label": "bug"}'], 0]);

  await raise();
  await syncAll(laptop, desktop);
  expect(statusesOfRules(desktop)).toEqual(['proposed']);
});

test('a server that is restored to schema 1 costs no source, and gets it again when raised', async () => {
  const { laptop, join, backUp, dump, raise } = await onSchemaOne();
  const uid = laptop.add('Deploy on Monday.', { source: 'system' });
  await laptop.sync();
  const restore = await backUp();
  await raise();
  await laptop.sync();
  await restore();
  await laptop.sync();
  expect(await dump()).not.toContain('"source"');
  await raise();
  const fresh = await join('alice');
  await syncAll(laptop, fresh);
  expect(fresh.get(uid)?.source).toBe('system');
});

test('an older release whose sync began before the raise writes nothing after it', async () => {
  const { sql, raise } = await onSchemaOne();
  const beginBatch = () => sql('alice', 'SELECT hive_mind.lock_own_frames()');
  await beginBatch();
  await raise();
  await expect(beginBatch()).rejects.toThrow('version 2, made by a newer hive-mind. Upgrade');
});
