import fc from 'fast-check';
import { setSharing } from './index.js';
import { API, NOTHING, syncAll, useServer } from './team.support.js';

const { newTeam } = useServer();

const step = fc.record({
  who: fc.constantFrom('laptop', 'desktop', 'bob', 'carol'),
  act: fc.oneof(
    { arbitrary: fc.constant('sync'), weight: 8 },
    { arbitrary: fc.constantFrom('edit', 'accepted', 'rejected', 'archived', 'pin'), weight: 10 },
  ),
});

test('whatever a team does to a note, and in whichever order they sync, they end up agreeing', async () => {
  const { laptop, desktop, bob, addCarol, sql } = await newTeam();
  await setSharing(laptop.box.dataDir, API, true);
  const machines = { laptop, desktop, bob, carol: await addCarol() };
  const all = Object.values(machines);
  let drafts = 0;

  const property = fc.asyncProperty(fc.array(step, { maxLength: 24, size: 'max' }), async (steps) => {
    const uid = laptop.add(`Draft ${drafts++}.`);
    await syncAll(...all);
    for (const { who, act } of steps) {
      const machine = machines[who];
      if (act === 'sync') await machine.sync();
      else if (act === 'edit') machine.edit(uid, { content: `Draft ${drafts++}.` });
      else if (act === 'pin') machine.edit(uid, { pinned: !machine.get(uid)?.pinned });
      else machine.review(uid, act);
    }
    await syncAll(...all, ...all, laptop, desktop);

    for (const machine of all) {
      expect(await machine.sync()).toEqual(NOTHING);
      expect(machine.status()?.backlog).toBe(0);
    }
    expect(desktop.memory()).toEqual(laptop.memory());
    const [shared] = await sql('bob', 'SELECT * FROM hive_mind.notes WHERE uid = $1', [uid]);
    const seenBy = { content: shared.body.content, status: shared.status };
    expect([bob.get(uid), machines.carol.get(uid)]).toMatchObject([seenBy, seenBy]);
    const own = laptop.get(uid);
    // The team has the author's text unless she has put it away, and then it is not recalled there either.
    const isPutAway = own?.status !== 'accepted' && own?.reviewed_by === 'alice';
    if (isPutAway) expect(shared.status).toMatch(/rejected|archived/);
    else expect(shared.body.content).toBe(own?.content);
    if (shared.status === 'accepted') expect(shared.reviewed_by).not.toBe('alice');
  });
  await fc.assert(property, { numRuns: 25, seed: 1 });
}, 240_000);
