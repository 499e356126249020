import type { FrameFields } from '@waggle/hive-mind-shim-core';
import type * as Core from '@waggle/hive-mind-shim-core/internal';
import type * as Store from '@waggle/hive-mind-store';
import { setSharing, type Tally } from './index.js';
import { API, type Machine, NOTHING, syncAll, useServer } from './team.support.js';

const { newTeam } = useServer();

/** Syncs as a release would that knows fewer words and fields. This one is then its upgrade. */
let syncAsOlder: (machine: Machine) => Promise<Tally>;
beforeAll(() =>
  jest.isolateModulesAsync(async () => {
    const core = jest.requireActual<typeof Core>('@waggle/hive-mind-shim-core/internal');
    const drop = (words: readonly string[], word: string) =>
      (words as string[]).splice(words.indexOf(word), 1);
    drop(core.FRAME_STATUSES, 'rejected');
    drop(core.FRAME_KINDS, 'reply');
    drop(core.NOTE_CATEGORIES, 'gotcha');
    drop(core.IMPORTANCES, 'critical');
    drop(core.FACTS.speaker, 'template');
    drop(core.FIELD_NAMES, 'source');
    Reflect.deleteProperty(core.FIELDS, 'source');
    Reflect.deleteProperty(core.FACTS, 'part');
    const [{ openStore }, { syncNow }] = [
      jest.requireActual<typeof Store>('@waggle/hive-mind-store'),
      await import('./index.js'),
    ];
    syncAsOlder = ({ box }) => {
      const store = openStore(box.dataDir);
      return syncNow(store).finally(store.close);
    };
  }),
);

describe("on a person's other machine", () => {
  test.each<[string, Partial<FrameFields>]>([
    ['status', { status: 'rejected' }],
    ['kind', { kind: 'reply' }],
    ['category', { category: 'gotcha' }],
    ['importance', { importance: 'critical' }],
    ['speaker', { kind: 'prompt', facts: { speaker: 'template' } }],
    ['fact', { kind: 'prompt', facts: { part: 'plan' } }],
  ])('a frame with an unknown %s arrives after an upgrade', async (_, fields) => {
    const { laptop, desktop } = await newTeam();
    laptop.add('From a later release.', fields);
    laptop.add('Plain.');
    await laptop.sync();
    expect(await syncAsOlder(desktop)).toEqual({ sent: 0, received: 1, skipped: 1 });
    expect(await syncAsOlder(desktop)).toEqual(NOTHING);
    expect(desktop.status()?.unreadable).toBe(1);

    expect(await desktop.sync()).toEqual({ ...NOTHING, received: 1 });
    expect(desktop.memory()).toEqual(laptop.memory());
    expect(desktop.status()?.unreadable).toBeUndefined();
  });

  test('more unknown frames than fit in a batch arrive after an upgrade', async () => {
    const { laptop, desktop } = await newTeam();
    laptop.addMany(600, 'reply');
    await laptop.sync();
    await syncAsOlder(desktop);
    expect(await desktop.ok('sync', 'status')).toContain('cannot read 600 rows');
    expect(await desktop.sync()).toEqual({ ...NOTHING, received: 600 });
  });

  test('an edit waits while its row cannot be read, and is merged after an upgrade', async () => {
    const { laptop, desktop } = await newTeam();
    const uid = laptop.add('Deploy on Monday.');
    await syncAll(laptop, desktop);
    laptop.review(uid, 'rejected');
    await laptop.sync();
    desktop.edit(uid, { pinned: true });
    expect(await syncAsOlder(desktop)).toEqual({ ...NOTHING, skipped: 1 });
    expect([await laptop.sync(), desktop.status()?.backlog]).toEqual([NOTHING, 0]);

    await syncAll(desktop, laptop);
    expect(laptop.get(uid)).toMatchObject({ status: 'rejected', pinned: true });
    expect(desktop.memory()).toEqual(laptop.memory());
  });

  test('a row that changes back to what can be read arrives without an upgrade', async () => {
    const { laptop, desktop } = await newTeam();
    const uid = laptop.add('Deploy on Monday.', { status: 'rejected' });
    await laptop.sync();
    await syncAsOlder(desktop);
    laptop.review(uid, 'accepted');
    await laptop.sync();
    await syncAsOlder(desktop);
    desktop.edit(uid, { pinned: true });
    expect(await syncAsOlder(desktop)).toEqual({ ...NOTHING, sent: 1 });
  });

  test('forget erases a row that cannot be read', async () => {
    const { laptop, desktop, dump } = await newTeam();
    const uid = laptop.add('zanzibar');
    await syncAll(laptop, desktop);
    laptop.review(uid, 'rejected');
    await laptop.sync();
    desktop.forget(uid);
    await syncAsOlder(desktop);
    expect(await dump()).not.toContain('zanzibar');
    expect(desktop.status()?.unreadable).toBeUndefined();
  });

  test('an unknown field survives an edit, and arrives after an upgrade', async () => {
    const { laptop, desktop, join } = await newTeam();
    const uid = laptop.add('Deploy on Monday.', { source: 'user_stated', pinned: true });
    await laptop.sync();
    await syncAsOlder(desktop);
    desktop.edit(uid, { status: 'archived', pinned: false });
    await syncAsOlder(desktop);
    expect(desktop.get(uid)?.source).toBeUndefined();

    const fresh = await join('alice');
    await syncAll(fresh, desktop);
    expect(fresh.get(uid)).toMatchObject({ status: 'archived', source: 'user_stated' });
    expect(fresh.get(uid)?.pinned).toBeUndefined();
    expect(desktop.memory()).toEqual(fresh.memory());
  });

  test('a restored server is sent the frame whose unreadable row it has lost', async () => {
    const { laptop, desktop, backUp, dump } = await newTeam();
    const restore = await backUp();
    const uid = laptop.add('zanzibar');
    await syncAll(laptop, desktop);
    laptop.review(uid, 'rejected');
    await laptop.sync();
    await syncAsOlder(desktop);
    await restore();
    await syncAsOlder(desktop);
    expect(await dump()).toContain('zanzibar');
  });
});

describe('in a team', () => {
  async function sharing(fields?: Partial<FrameFields>) {
    const team = await newTeam();
    await setSharing(team.laptop.box.dataDir, API, true);
    const uid = team.laptop.add('Retries are capped at five.', fields);
    await team.laptop.sync();
    return { ...team, uid };
  }

  test('a note of an unknown category arrives after an upgrade', async () => {
    const { bob, uid } = await sharing({ category: 'gotcha' });
    expect(await syncAsOlder(bob)).toEqual({ ...NOTHING, skipped: 1 });
    expect(bob.status()?.unreadable).toBe(1);
    await bob.sync();
    expect(bob.get(uid)).toMatchObject({ category: 'gotcha', status: 'proposed' });
  });

  test("an unknown verdict on the user's own note is read after an upgrade", async () => {
    const { laptop, bob, uid } = await sharing();
    await bob.sync();
    bob.review(uid, 'rejected');
    await bob.sync();
    await syncAsOlder(laptop);
    expect(laptop.status()?.unreadable).toBe(1);
    await laptop.sync();
    expect(laptop.status()?.unreadable).toBeFalsy();
    expect(laptop.get(uid)?.status).toBe('accepted');
  });

  test('a verdict does not overwrite an unknown one, and is sent after an upgrade', async () => {
    const { bob, addCarol, sql, uid } = await sharing();
    const carol = await addCarol();
    const verdicts = () => sql('admin', 'SELECT status, reviewed_by FROM hive_mind.notes');
    await syncAll(bob, carol);
    carol.review(uid, 'rejected');
    await carol.sync();
    bob.review(uid, 'accepted');
    await syncAsOlder(bob);
    expect(await verdicts()).toEqual([{ status: 'rejected', reviewed_by: 'carol' }]);
    await bob.sync();
    expect(await verdicts()).toEqual([{ status: 'accepted', reviewed_by: 'bob' }]);
  });

  test('an unknown field of a shared note survives a verdict', async () => {
    const { laptop, bob, sql, uid } = await sharing();
    await sql('admin', `UPDATE hive_mind.notes SET body = body || '{"expires": "never"}'`);
    await bob.sync();
    bob.review(uid, 'accepted');
    await syncAll(bob, laptop);
    expect(await sql('admin', 'TABLE hive_mind.notes')).toMatchObject([
      { status: 'accepted', body: { expires: 'never' } },
    ]);
  });
});
