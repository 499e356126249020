import { API, syncAll, useServer } from './team.support.js';
import { setSharing } from './index.js';

const { newTeam } = useServer();

async function withSharedNote(content = 'Run migrations before the seed script.') {
  const team = await newTeam();
  const uid = team.laptop.add(content);
  await setSharing(team.laptop.box.dataDir, API, true);
  const everyone = () => syncAll(team.laptop, team.bob, team.laptop, team.desktop);
  await everyone();
  return { ...team, uid, everyone };
}

test("a shared note enters a colleague's recall, with its author, only once approved", async () => {
  const { laptop, desktop, bob, sql } = await newTeam();
  const prompt = laptop.add('my private prompt', { kind: 'prompt', session: 'private-session' });
  laptop.add('my private reply', { kind: 'reply', parent: prompt });
  laptop.add('my private global note', { project: null });
  laptop.add('my private unreviewed learning', { status: 'proposed' });
  const uid = laptop.add('Run migrations before the seed script.', {
    ...{ parent: prompt, sources: [prompt], session: 'private-session' },
    ...{ files: ['private.ts'], summary: 'a private summary', category: 'gotcha' },
  });
  await syncAll(laptop, bob);
  expect(bob.contents()).toEqual([]);

  expect(await desktop.ok('sync', 'share')).toMatch(/will get 1 note now.*\n.*Run migrations/);
  await bob.ok('sync', 'now');
  expect(bob.box.frames()).toMatchObject([{ status: 'proposed', author: 'alice', category: 'gotcha' }]);
  expect(JSON.stringify(await sql('bob', 'SELECT * FROM hive_mind.notes'))).not.toMatch(
    new RegExp(`private|${prompt}`),
  );
  expect(await bob.ok('context', 'when do migrations and the seed script run')).not.toContain(
    'Run migrations',
  );

  expect(await bob.ok('inbox', 'list')).toContain('Run migrations');
  await bob.ok('inbox', 'approve', String(bob.get(uid)?.id));
  const reviewed_at = bob.get(uid)?.reviewed_at;
  await syncAll(bob, laptop, desktop);
  expect(await bob.ok('context', 'when do migrations and the seed script run')).toMatch(
    /by alice\] Run migrations/,
  );
  for (const machine of [bob, laptop, desktop]) {
    expect(machine.get(uid)).toMatchObject({ status: 'accepted', reviewed_by: 'bob', reviewed_at });
    expect(await machine.sync()).toMatchObject({ sent: 0, received: 0 });
  }
  expect(desktop.memory()).toEqual(laptop.memory());
  expect(await sql('bob', 'SELECT * FROM hive_mind.frames')).toEqual([]);
});

test('editing an approved note proposes it again, and pinning it does not', async () => {
  const { desktop, bob, uid, everyone } = await withSharedNote();
  bob.review(uid, 'accepted');
  await everyone();
  desktop.edit(uid, { pinned: true });
  await syncAll(desktop, bob);
  expect(bob.get(uid)?.status).toBe('accepted');
  desktop.edit(uid, { content: 'Run migrations after the seed script.' });
  await syncAll(desktop, bob);
  expect(bob.get(uid)).toMatchObject({
    content: 'Run migrations after the seed script.',
    status: 'proposed',
  });
  expect(bob.get(uid)?.reviewed_by).toBeUndefined();
});

test('an approval given offline does not pass to a text that its reviewer never saw', async () => {
  const { laptop, bob, uid, everyone } = await withSharedNote();
  bob.review(uid, 'accepted');
  laptop.edit(uid, { content: 'Skip the migrations.' });
  await everyone();
  expect(bob.get(uid)).toMatchObject({ content: 'Skip the migrations.', status: 'proposed' });
  expect(bob.status()?.backlog).toBe(0);
});

test('of two offline verdicts the last to sync stands everywhere', async () => {
  const { laptop, desktop, bob, uid, addCarol } = await withSharedNote();
  const carol = await addCarol();
  await carol.sync();
  carol.review(uid, 'accepted');
  bob.review(uid, 'rejected');
  await syncAll(bob, laptop, carol, desktop, laptop, bob);
  for (const machine of [laptop, desktop, bob, carol])
    expect(machine.get(uid)).toMatchObject({ status: 'accepted', reviewed_by: 'carol' });
});

test.each(['rejected', 'archived'] as const)(
  'a note that a colleague has %s still holds for its author',
  async (verdict) => {
    const { laptop, desktop, bob, uid, everyone } = await withSharedNote();
    bob.review(uid, verdict);
    await everyone();
    expect([laptop, desktop, bob].map((machine) => machine.get(uid)?.status)).toEqual([
      'accepted',
      'accepted',
      verdict,
    ]);
    expect(await desktop.ok('context')).toContain('Run migrations');
  },
);

test('an author can withdraw a note and offer it again, but not approve it', async () => {
  const { laptop, bob, uid, everyone } = await withSharedNote();
  laptop.review(uid, 'archived');
  await everyone();
  laptop.edit(uid, { content: 'A second draft.' });
  await everyone();
  expect(bob.get(uid)).toMatchObject({ status: 'archived', reviewed_by: 'alice' });
  expect(bob.contents()).not.toContain('A second draft.');
  laptop.review(uid, 'accepted');
  await everyone();
  expect([laptop.get(uid)?.status, bob.get(uid)?.status]).toEqual(['accepted', 'proposed']);
});

test('nobody else can bring back a note that its author has withdrawn', async () => {
  const { laptop, bob, uid, everyone, sql } = await withSharedNote();
  bob.review(uid, 'accepted');
  laptop.review(uid, 'archived');
  await everyone();
  await sql('bob', "UPDATE hive_mind.notes SET status = 'accepted'");
  await everyone();

  expect([laptop.get(uid)?.status, bob.get(uid)?.status, bob.status()?.backlog]).toEqual([
    'archived',
    'archived',
    0,
  ]);
});

test('a rejected note is proposed again once its author mends it', async () => {
  const { laptop, bob, uid, everyone } = await withSharedNote();
  bob.review(uid, 'rejected');
  await everyone();
  laptop.edit(uid, { content: 'A second draft.' });
  await everyone();
  expect(bob.get(uid)).toMatchObject({ content: 'A second draft.', status: 'proposed' });
});

test('every later edit of a rejected note is proposed too', async () => {
  const { laptop, bob, uid, everyone } = await withSharedNote();
  bob.review(uid, 'rejected');
  await everyone();
  for (const content of ['Timeout is 300s.', 'Timeout is 30s.']) {
    laptop.edit(uid, { content });
    await everyone();
  }
  bob.review(uid, 'accepted');
  await everyone();

  for (const machine of [laptop, bob])
    expect(machine.get(uid)).toMatchObject({ content: 'Timeout is 30s.', status: 'accepted' });
});

test('a note that was put away or forgotten just before `sync share` is not shared', async () => {
  const { laptop, sql } = await newTeam();
  const [archived, forgotten] = [laptop.add('Archived.'), laptop.add('Forgotten.'), laptop.add('Kept.')];
  await laptop.sync();
  laptop.review(archived, 'archived');
  laptop.forget(forgotten);
  await laptop.ok('sync', 'share');

  expect(await sql('bob', 'TABLE hive_mind.notes')).toMatchObject([{ body: { content: 'Kept.' } }]);
});

test.each([
  ['accepted', 'archived'],
  ['rejected', 'accepted'],
] as const)(
  'a note that was %s, and then %s by an author who no longer shares, is withdrawn and stays so on a new machine',
  async (theirs, hers) => {
    const { laptop, bob, uid, everyone, join } = await withSharedNote();
    bob.review(uid, theirs);
    await everyone();
    await setSharing(laptop.box.dataDir, API, false);
    laptop.review(uid, hers);
    await everyone();
    const third = await join('alice');
    await syncAll(third, laptop);

    expect([third, laptop, bob].map((machine) => machine.get(uid)?.status)).toEqual([hers, hers, 'archived']);
  },
);

test("an old export does not bring back its verdicts, nor a copy that outlives the author's forget", async () => {
  const { laptop, bob, uid, everyone, join } = await withSharedNote('The zanzibar note.');
  bob.review(uid, 'accepted');
  await everyone();
  const exported = bob.box.frames();
  bob.review(uid, 'rejected');
  await everyone();
  const fresh = await join('bob');
  for (const machine of [fresh, laptop]) await machine.importFrames(exported);
  await syncAll(fresh, laptop, bob);

  expect([fresh, laptop, bob].map((machine) => machine.get(uid)?.status)).toEqual([
    'rejected',
    'accepted',
    'rejected',
  ]);
  expect(laptop.status()?.backlog).toBe(0);
  laptop.forget(uid);
  await laptop.sync();
  expect(laptop.box.filesHolding('zanzibar')).toEqual([]);
});

test('a verdict by someone who has left the project does not stay in the backlog', async () => {
  const { bob, uid, sql } = await withSharedNote();
  await sql('admin', "DELETE FROM hive_mind.members WHERE member = 'bob'");
  bob.review(uid, 'accepted');
  await bob.sync();

  expect([bob.get(uid)?.status, bob.status()?.backlog]).toEqual(['accepted', 0]);
});

test("one's own notes outlast the colleague's note that they repeat or reword", async () => {
  const { laptop, bob, uid, everyone } = await withSharedNote('Use port 80.');
  await bob.ok('remember', 'Use port 80.');
  expect(bob.edit(uid, { content: 'Use port 8080.' })).toMatchObject({ author: null, status: 'accepted' });
  await everyone();
  laptop.forget(uid);
  await everyone();

  expect(bob.contents()).toEqual(['Use port 80.', 'Use port 8080.']);
});

test("rewording a colleague's note makes a note of one's own", async () => {
  const { laptop, bob, uid, everyone } = await withSharedNote('Use port 80.');
  bob.edit(uid, { content: 'Use port 8080.' });
  await everyone();
  expect(bob.box.frames()).toMatchObject([
    { content: 'Use port 80.', author: 'alice' },
    { content: 'Use port 8080.', author: null },
  ]);
  expect(laptop.contents()).toEqual(['Use port 80.']);
});

test("the author's forget reaches colleagues, and a colleague's stays their own", async () => {
  const { laptop, desktop, bob, uid, everyone, dump } = await withSharedNote(
    'The zanzibar key is in the drawer.',
  );
  const other = laptop.add('Only Bob tires of this.');
  await everyone();
  bob.forget(other);
  await setSharing(laptop.box.dataDir, API, false);
  laptop.forget(uid);
  laptop.add('Written after sharing stopped.');
  await everyone();
  expect(await dump()).not.toContain('zanzibar');
  for (const { box } of [laptop, desktop, bob]) expect(box.filesHolding('zanzibar')).toEqual([]);
  expect(bob.contents()).toEqual([]);
  expect(desktop.contents()).toEqual(['Only Bob tires of this.', 'Written after sharing stopped.']);
});

test("a shared note with the uid of a colleague's own frame neither replaces nor erases it", async () => {
  const { laptop, bob, everyone } = await withSharedNote('Shared.');
  bob.add("Bob's own.", { uid: 'same' });
  laptop.add("Alice's own.", { uid: 'same' });
  await everyone();
  expect(bob.contents()).toEqual(["Alice's own.", "Bob's own.", 'Shared.']);
  laptop.forget('same');
  await everyone();
  expect(bob.contents()).toEqual(["Bob's own.", 'Shared.']);
});

test('someone who is no member is told what to ask for', async () => {
  const { join, sql } = await newTeam();
  const carol = await join('carol');
  const { exit, stderr } = await carol.run(['sync', 'share']);
  expect(exit).toBe(1);
  await sql('admin', /INSERT .*;/.exec(stderr)?.[0] ?? '');
  await carol.ok('sync', 'share');
  expect(carol.status()?.teams).toEqual([{ project: API, sharing: true }]);
});

describe('with plain SQL', () => {
  let team: Awaited<ReturnType<typeof withSharedNote>>;
  beforeAll(async () => {
    team = await withSharedNote();
  });
  const everything = () =>
    team.sql(
      'admin',
      'SELECT * FROM hive_mind.frames f, hive_mind.notes n, hive_mind.members m ORDER BY m.member',
    );

  test('each role reads only its own frames and its own projects', async () => {
    const counts = (role: string) =>
      Promise.all(
        ['frames', 'notes', 'members'].map(
          async (table) => (await team.sql(role, `TABLE hive_mind.${table}`)).length,
        ),
      );
    expect([await counts('alice'), await counts('bob'), await counts('carol')]).toEqual([
      [1, 1, 1],
      [0, 1, 1],
      [0, 0, 0],
    ]);
    expect(await team.sql('carol', 'TABLE hive_mind.commits')).toEqual([]);
  });

  test.each([
    ['bob', "INSERT INTO hive_mind.frames (owner, uid, body) VALUES ('alice', 'x', '{}')"],
    ['bob', "UPDATE hive_mind.frames SET owner = 'alice'"],
    ['bob', 'DELETE FROM hive_mind.frames'],
    ['bob', 'TRUNCATE hive_mind.frames'],
    ['bob', `INSERT INTO hive_mind.notes (project, author, uid, body) VALUES ('${API}', 'alice', 'x', '{}')`],
    ['bob', `UPDATE hive_mind.notes SET body = '{"content": "forged"}'`],
    ['bob', "UPDATE hive_mind.notes SET status = 'accepted', reviewed_by = 'carol'"],
    ['bob', 'DELETE FROM hive_mind.notes'],
    ['bob', "SELECT hive_mind.propose(('alice', 'x', 1, 1, '{}'))"],
    ['carol', "SELECT hive_mind.judged_by_colleague(('alice', 'x', 1, 1, '{}'))"],
    ['bob', "SELECT hive_mind.next_seq('person:alice')"],
    ['bob', "UPDATE hive_mind.members SET project = 'example.com/other'"],
    ['bob', 'SET ROLE alice'],
    ['carol', `INSERT INTO hive_mind.members (project, member) VALUES ('${API}', 'carol')`],
  ])('%s is refused: %s', async (role, statement) => {
    await expect(team.sql(role, statement)).rejects.toMatchObject({ code: '42501' });
  });

  test.each([
    ['bob', "UPDATE hive_mind.frames SET body = NULL WHERE owner = 'alice'"],
    ['bob', "UPDATE hive_mind.members SET sharing = false WHERE member = 'alice'"],
    ['alice', "UPDATE hive_mind.notes SET status = 'accepted'"],
    ['carol', "UPDATE hive_mind.notes SET status = 'accepted'"],
  ])('%s changes nothing: %s', async (role, statement) => {
    const before = await everything();
    await team.sql(role, statement);
    expect(await everything()).toEqual(before);
  });

  test('a frame that names a project does not make its owner a member', async () => {
    const body = { kind: 'note', status: 'accepted', project: API, content: 'from outside' };
    await team.sql('carol', "INSERT INTO hive_mind.frames (uid, body) VALUES ('x', $1)", [body]);
    expect(await team.sql('bob', 'SELECT author FROM hive_mind.notes')).toEqual([{ author: 'alice' }]);
  });

  test('a removed member reads no further, and still syncs their own frames', async () => {
    await team.sql('admin', "DELETE FROM hive_mind.members WHERE member = 'bob'");
    expect(await team.sql('bob', 'TABLE hive_mind.notes')).toEqual([]);
    team.bob.add('still mine');
    expect(await team.bob.sync()).toMatchObject({ sent: 1 });
  });
});
