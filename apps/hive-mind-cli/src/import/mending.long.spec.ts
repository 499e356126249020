import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { updateFrame } from '@waggle/hive-mind-store';
import { cliUser, putSample } from '@waggle/hive-mind-testing';
import { claude, claudeSession } from './records.support.js';
import { FIXTURES, shopOwner, told } from './sessions.support.js';

function withEverySession() {
  const user = shopOwner();
  for (const name of readdirSync(join(FIXTURES, 'sessions'))) user.putCase(name);
  for (const sample of [
    'claude-code/interactive',
    'claude-code/plan-and-usage-limit',
    'codex/interactive',
    'codex/v0.98.0',
  ])
    putSample(user.box, sample);
  return user;
}

/** The fixture is the export of what the release with database format 1 imported from these same files. */
async function afterFormat1Import() {
  const user = withEverySession();
  await user.ok('import', user.box.write('before.jsonl', user.read('imported-in-format-1.jsonl')));
  const idOf = (line: string) => String(user.box.frames().find((frame) => told(frame) === line)?.id);
  return { ...user, idOf, lines: () => user.box.frames().map(told) };
}

it('ends with what a first import gives, when a history that was imported in format 1 is imported again', async () => {
  const [fresh, user] = [withEverySession(), await afterFormat1Import()];
  await fresh.ok('import');
  const before = user.stored();
  expect(await user.ok('import', '--dry-run')).toMatch(/^Would import \d+ frames, mend \d+, retire \d+/);
  expect(user.stored()).toEqual(before);

  expect(await user.ok('import')).toMatch(
    /^Imported \d+ frames, mended \d+, retired \d+ stored by mistake; left out/,
  );
  expect(user.stored()).toEqual(fresh.stored());
  expect(await user.json('import')).toMatchObject({ added: 0, mended: 0, retired: 0 });
});

it("brings back nothing that was forgotten, and keeps the user's own edits and verdicts", async () => {
  const { box, ok, idOf, lines } = await afterFormat1Import();
  const wrapped = lines().find((line) => line.includes('<ide_opened_file>')) ?? '';
  for (const line of [
    wrapped,
    'prompt: How long should an entry live?',
    'reply: The preview is up on port 4173.',
  ])
    await ok('forget', idOf(line));
  await ok('inbox', 'approve', idOf('rule: Always answer with one lowercase word.'));
  await ok('inbox', 'reject', idOf('decision: We decided on floats for prices.'));
  const edited = Number(idOf('rule: From now on, deploy straight from laptops.'));
  box.inStore((store) => updateFrame(store, edited, { content: 'Deploy from the office.' }));

  await ok('import');
  expect(
    lines().filter((line) => /as whole cents|entry live|ninety seconds|port 4173|laptop deploys/.test(line)),
  ).toEqual([]);
  expect(lines()).toEqual(
    expect.arrayContaining([
      'rule: Always answer with one lowercase word.',
      'rejected decision: We decided on floats for prices.',
      'rule: Deploy from the office.',
      'archived reply: [withdrawn]',
      'reply: Cart totals belong in Valkey, keyed by cart id.',
    ]),
  );
});

it.each(['forgotten', 'edited'])(
  'draws no rule from an old turn whose words were %s as a note of another',
  async (fate) => {
    const { box, shop, ok, put } = shopOwner();
    const say = () => put(claudeSession(shop, [claude.prompt('Always deploy on Fridays.')]));
    const notes = () => box.frames().filter(({ kind }) => kind === 'note');
    say();
    await ok('import');
    const id = notes()[0]?.id ?? 0;
    if (fate === 'edited')
      box.inStore((store) => updateFrame(store, id, { content: 'Never deploy on Fridays.' }));
    if (fate === 'forgotten') await ok('forget', String(id));
    say();
    await ok('import');
    expect(notes().map(({ content }) => content)).toEqual(
      fate === 'edited' ? ['Never deploy on Fridays.'] : [],
    );
    expect(box.filesHolding('Always deploy', box.dataDir)).toEqual([]);
  },
);

it('drops a digest that quotes the decision of a turn that is found to be rewound', async () => {
  const { box, shop, put } = shopOwner();
  const { ok } = cliUser(box, shop);
  const now = () => ({ timestamp: new Date().toISOString() });
  const records = claudeSession(shop, [
    claude.prompt('Hello.', now()),
    claude.reply('The shop is open.', { uuid: 'kept', ...now() }),
    claude.prompt('Which type?', now()),
    claude.reply('We decided on floats for money.', now()),
    claude.prompt('And the tax?', now()),
    claude.reply('The tax is ready.', now()),
    claude.prompt('Again.', { parentUuid: 'kept', ...now() }),
  ]);
  put(records.slice(0, -1));
  await ok('import');
  expect(await ok('digest')).toContain('floats');
  put(records);
  await ok('import');
  expect(await ok('context')).not.toContain('floats');
});
