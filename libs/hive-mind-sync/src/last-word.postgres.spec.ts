import { CLI } from '@waggle/hive-mind-testing';
import { syncAll, useServer } from './team.support.js';

const { newTeam } = useServer();

const RULE = 'Always deploy with the tapir script.';

async function withRule() {
  const team = await newTeam();
  const { laptop, desktop } = team;
  const prompt = laptop.add(`Fix the pelican build. ${RULE}`, { kind: 'prompt', session: 'one' });
  laptop.add('The pelican is fixed. I will deploy by the tapir script.', {
    kind: 'reply',
    session: 'one',
    parent: prompt,
  });
  const rule = laptop.add(RULE, { category: 'rule', parent: prompt });
  await syncAll(laptop, desktop);
  return { ...team, prompt, rule, id: String(laptop.get(rule)?.id) };
}

test.each([
  ['rejected', ['inbox', 'reject'], [], false],
  ['edited', ['notes', 'edit'], ['Always deploy with the okapi script.'], true],
  ['forgotten', ['forget'], [], true],
])('a rule that was %s on one machine reaches no model on the other', async (_, command, rest, isErased) => {
  const { laptop, desktop, id, dump } = await withRule();
  expect(await desktop.ok('digest')).toContain('tapir');
  await laptop.ok(...command, id, ...rest);
  await syncAll(laptop, desktop);

  const given = await desktop.call('get_context', { task: 'deploy the pelican' });
  expect(given).toContain('pelican');
  expect(given).not.toContain('tapir');
  expect(desktop.box.filesHolding('tapir').length === 0).toBe(isErased);
  expect((await dump()).includes('tapir')).toBe(!isErased);
});

test('a replaced rule is archived on the other machine too, with its link', async () => {
  const { laptop, desktop, rule } = await withRule();
  await laptop.ok('remember', 'From now on, deploy with the okapi script.');
  await syncAll(laptop, desktop);
  expect(desktop.get(rule)?.status).toBe('archived');
  expect(desktop.get(desktop.get(rule)?.ended_by ?? '')?.content).toContain('okapi');
});

test('a note that was pinned just before its turn was forgotten stays on every machine', async () => {
  const { laptop, desktop, prompt, rule, join } = await withRule();
  laptop.edit(rule, { pinned: true });
  laptop.forget(prompt);
  const third = await join('alice');
  await syncAll(laptop, desktop, third, laptop);
  for (const machine of [laptop, desktop, third]) expect(machine.get(rule)).toMatchObject({ pinned: true });
});

test('on a terminal, `sync share` shows the notes and sends none until the user agrees', async () => {
  const { laptop, sql } = await withRule();
  const answer = (input: string) =>
    laptop.box.spawn('/usr/bin/script', ['-qec', `node '${CLI}' sync share`, '/dev/null'], {
      cwd: laptop.cwd,
      input: (stdin) => stdin.write(input),
    });
  expect(await answer('n\n')).toMatchObject({
    exit: 1,
    stdout: expect.stringMatching(/tapir[^]*Share them\?/),
  });
  expect(await sql('bob', 'TABLE hive_mind.notes')).toEqual([]);
  expect(await answer('y\n')).toMatchObject({ exit: 0 });
  expect(await sql('bob', 'TABLE hive_mind.notes')).toHaveLength(1);
});
