import { identifyProject, recall } from '@waggle/hive-mind-store';
import { followProject, placeOf, pruneFrames } from '@waggle/hive-mind-store/internal';
import { API, NOTHING, syncAll, useServer } from './team.support.js';

const { newTeam } = useServer();

test("a person's frames reach their other machine whole, and nobody else", async () => {
  const { laptop, desktop, bob } = await newTeam();
  const prompt = laptop.add("Why is '; DROP TABLE x; -- 遅い 🐝?", {
    kind: 'prompt',
    session: 's1',
    channel: 'web',
  });
  laptop.add('It lacks an index. '.repeat(200), { kind: 'reply', parent: prompt, files: ['src/a.ts'] });
  desktop.add('I prefer tabs.', { project: null, category: 'preference', pinned: true });
  await syncAll(laptop, desktop, laptop, bob);
  expect(laptop.contents()).toHaveLength(3);
  expect(desktop.memory()).toEqual(laptop.memory());
  expect(await desktop.ok('search', 'index')).toContain('It lacks an index.');
  expect(bob.contents()).toEqual([]);
  expect([await laptop.sync(), await desktop.sync()]).toEqual([NOTHING, NOTHING]);
});

test('paused projects, folders without a remote and digests stay here until that changes', async () => {
  const { laptop, desktop, dump } = await newTeam();
  const [scratch, quiet] = [
    laptop.box.repository('scratch'),
    laptop.box.repository('quiet', 'git@example.com:q/q'),
  ];
  laptop.box.write('quiet/.hive-mind.json', '{"paused": true}');
  laptop.add('held by pause');
  laptop.add('held by its file', { project: identifyProject(quiet) });
  laptop.add('held without a remote', { project: identifyProject(scratch) });
  laptop.add('held as a digest', { kind: 'digest', project: null });
  await laptop.ok('pause');
  await laptop.sync();
  expect(await dump()).toBe('[]');
  expect(await laptop.ok('sync', 'status')).toMatch(/0 changes to send[^]*api +1 frame +stays here: paused/);

  await laptop.ok('resume');
  laptop.box.git(scratch, 'remote', 'add', 'origin', 'https://example.com/acme/scratch');
  laptop.inStore((store) => followProject(store, identifyProject(scratch)));
  await syncAll(laptop, desktop);
  expect(desktop.contents()).toEqual(['held by pause', 'held without a remote']);
});

test('turns of a tool that works in no folder reach the same tool on the other machine', async () => {
  const { laptop, desktop } = await newTeam();
  const { project } = placeOf(laptop.box.dataDir, 'openclaw', {});
  laptop.add('The flight is on Thursday.', { kind: 'reply', project });
  await syncAll(laptop, desktop);
  expect(desktop.inStore((store) => recall(store, 'When is the flight?', { project }))).toMatchObject([
    { text: 'The flight is on Thursday.' },
  ]);
});

test('a clone whose remote changes takes its own frames along on every machine', async () => {
  const { laptop, desktop } = await newTeam();
  const [moved, stays] = [laptop.add('made on the laptop'), desktop.add('made on the desktop')];
  await syncAll(laptop, desktop, laptop);
  laptop.box.git(laptop.cwd, 'remote', 'set-url', 'origin', 'https://example.com/acme/fork');
  laptop.inStore((store) => followProject(store, identifyProject(laptop.cwd)));
  expect(laptop.status()?.backlog).toBe(1);
  desktop.edit(moved, { pinned: true });
  await syncAll(desktop, laptop, desktop);
  expect(desktop.get(moved)).toMatchObject({ project: 'example.com/acme/fork', pinned: true });
  expect(desktop.get(stays)?.project).toBe(API);
  expect(desktop.memory()).toEqual(laptop.memory());
});

test('offline edits to different parts of a note both survive', async () => {
  const { laptop, desktop } = await newTeam();
  const uid = laptop.add('Deploy on Monday.');
  await syncAll(laptop, desktop);
  laptop.edit(uid, { pinned: true });
  desktop.edit(uid, { content: 'Deploy on Tuesday.' });
  await syncAll(laptop, desktop, laptop);
  expect(laptop.box.frames()).toMatchObject([{ content: 'Deploy on Tuesday.', pinned: true }]);
  expect(desktop.memory()).toEqual(laptop.memory());
});

test.each(['1999-01-01', '2099-01-01'])(
  'of two offline texts the last to sync wins and the other is archived, with a clock at %s',
  async (now) => {
    const { laptop, desktop } = await newTeam();
    const uid = laptop.add('Deploy on Monday.');
    await syncAll(laptop, desktop);
    jest.useFakeTimers({ now: new Date(now) });
    laptop.edit(uid, { content: 'Deploy on Tuesday.' });
    laptop.add('Written by a wrong clock.');
    jest.useRealTimers();
    desktop.edit(uid, { content: 'Deploy on Friday.' });
    await syncAll(laptop, desktop, laptop);
    expect(laptop.box.frames().map(({ content, status }) => [content, status])).toEqual([
      ['Deploy on Friday.', 'accepted'],
      ['Written by a wrong clock.', 'accepted'],
      ['Deploy on Tuesday.', 'archived'],
    ]);
    expect(desktop.memory()).toEqual(laptop.memory());
  },
);

test('forget erases the text on the server and the other machine, even against an offline edit', async () => {
  const { laptop, desktop, dump } = await newTeam();
  const reply = laptop.add('The zanzibar plan.', { kind: 'reply' });
  const note = laptop.add('A zanzibar note.');
  await syncAll(laptop, desktop);
  desktop.add('Drawn from zanzibar.', { parent: reply });
  await desktop.sync();
  desktop.edit(note, { content: 'An edited zanzibar note.' });
  expect(desktop.box.filesHolding('zanzibar')).not.toEqual([]);
  laptop.forget(reply, note);
  await laptop.sync();
  expect(await dump()).not.toContain('zanzibar');
  await desktop.sync();
  expect([...laptop.box.filesHolding('zanzibar'), ...desktop.box.filesHolding('zanzibar')]).toEqual([]);
  expect(await dump()).not.toContain('zanzibar');
});

test('a pruned prompt does not come back', async () => {
  const { laptop, desktop } = await newTeam();
  laptop.add('never answered', {
    kind: 'prompt',
    importance: 'temporary',
    created_at: '2020-01-01T00:00:00.000Z',
  });
  await syncAll(laptop, desktop);
  for (const machine of [laptop, desktop]) expect(machine.inStore(pruneFrames)).toBe(1);
  expect([await laptop.sync(), await desktop.sync()]).toEqual([NOTHING, NOTHING]);
});

test('rows written by hand are redacted, or skipped if they are no frames', async () => {
  const { laptop, desktop, sql } = await newTeam();
  laptop.add('sound');
  await laptop.sync();
  await sql(
    'alice',
    `INSERT INTO hive_mind.frames (uid, body)
     SELECT name, body || change::jsonb FROM hive_mind.frames, (VALUES
       ('a', '{"kind": "virus"}'), ('b', '{"created_at": "soon"}'), ('c', '[1]'),
       ('d', '{"content": "kept <private>hidden</private>", "summary": "<private>hidden</private>"}')) v (name, change)`,
  );
  expect(await desktop.sync()).toEqual({ sent: 0, received: 2, skipped: 3 });
  expect(desktop.box.filesHolding('hidden')).toEqual([]);
});
