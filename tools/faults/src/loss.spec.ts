import {
  closeSync,
  copyFileSync,
  openSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import { scaled, upTo } from './scale.js';
import { installedUser, newUser, problemsOf, slow } from './user.support.js';

const noticeOf = ({ stdout }: { stdout: string }) => stdout && JSON.parse(stdout).systemMessage;

it('says how many frames went with a deleted WAL, and fills the hole from the history', async () => {
  const user = await installedUser();
  const { box, cwd, database, ok } = user;
  for (const prompt of ['one', 'two']) await user.say(prompt);
  for (const suffix of ['-wal', '-shm']) rmSync(database + suffix);
  await user.say('three');
  expect(noticeOf(await user.play('session-start', {}))).toContain('some of your memory is missing');
  expect(await problemsOf(user)).toMatch(/lost its newest 2 frames.*hive-mind repair/);
  expect(await user.frames()).toMatchObject([{ id: 3 }]);

  const record = { type: 'user', sessionId: 's', cwd, timestamp: new Date(), message: { content: 'one' } };
  box.write('.claude/projects/p/s.jsonl', JSON.stringify(record));
  expect(await ok('repair', '--import')).toMatch(/2 frames were lost[^]*Imported 1 frame/);
  expect([await user.contents(), await problemsOf(user)]).toEqual([['one', 'three'], '']);
});

it('says that a database which was copied alone may lack turns, and has them from a backup', async () => {
  const [user, moved] = [await installedUser(), newUser()];
  await user.ok('remember', 'forgotten later');
  await user.say('in the WAL');
  copyFileSync(user.database, moved.box.write(moved.database, ''));
  const backup = join(user.box.home, 'memory.backup');
  expect(await user.ok('backup', backup)).toContain('Wrote 2 frames');
  expect(statSync(backup).mode & 0o777).toBe(0o600);
  expect(await problemsOf(moved)).toMatch(/copied here alone.*hive-mind restore/);

  await moved.ok('forget', '1');
  await moved.ok('remember', 'saved since');
  const bytes = readFileSync(backup);
  expect(await moved.ok('restore', backup)).toMatch(/^Restored 1 frame; left out 1/);
  expect([await moved.contents(), await problemsOf(moved)]).toEqual([['in the WAL', 'saved since'], '']);
  expect(readFileSync(backup).equals(bytes)).toBe(true);
});

it('refuses to write a backup over a file, or to restore what is none', async () => {
  const { box, run } = newUser();
  const path = box.write('notes.txt', 'mine');
  expect(await run(['backup', path])).toMatchObject({ exit: 2, stderr: expect.stringContaining('--force') });
  expect((await run(['backup', path, '--force'])).stderr).toContain('is empty');
  expect(await run(['restore', path])).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining(`${path} cannot be restored`),
  });
  expect(box.read(path)).toBe('mine');
});

slow('remembers damage that a command has met in a store too large to check on every status', async () => {
  const user = newUser();
  await user.ok('import', user.notesFile(45_000));
  const bytes = readFileSync(user.database);
  expect(bytes.length).toBeGreaterThan(32 * 1024 * 1024);
  const file = openSync(user.database, 'r+');
  writeSync(file, Buffer.alloc(65_536, 0xa5), 0, 65_536, bytes.indexOf('note 22000 '));
  closeSync(file);
  expect(await user.run(['export'])).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining('hive-mind repair'),
  });
  expect(await problemsOf(user)).toContain('hive-mind repair');
  await user.ok('repair');
  expect(await problemsOf(user)).toBe('');
});

it('counts the frames that a repair could not recover', async () => {
  const user = newUser();
  await user.ok('import', user.notesFile(300));
  truncateSync(user.database, Math.floor(statSync(user.database).size * 0.7));
  expect(await problemsOf(user)).toContain('hive-mind repair');
  const [, recovered, lost] =
    /Recovered (\d+) .* (\d+) frames were lost[^]*hive-mind import/.exec(await user.ok('repair')) ?? [];
  expect([Number(recovered) + Number(lost), await problemsOf(user)]).toEqual([300, '']);
});

it.each(scaled(['load.cjs'], ['load.cjs', 'sqlite.node', 'launch']))(
  'names a runtime whose %s is cut short',
  async (name) => {
    const user = await installedUser();
    const path = join(user.box.dataDir, 'runtime', 'claude-code', name);
    truncateSync(path, Math.floor(statSync(path).size * (name === 'launch' ? 0.9 : 0.5)));
    expect(await user.say('lost')).toMatchObject({ exit: 0 });
    expect(await problemsOf(user)).toMatch(new RegExp(`damaged \\(${name}\\).*hive-mind install`));
    await user.ok('install', 'claude-code');
    expect(await problemsOf(user)).toBe('');
  },
);

it('sets aside spool files of the wrong shape, names them, and stores those after them', async () => {
  const user = await installedUser();
  const sound = {
    uid: 'u',
    kind: 'note',
    content: 'sound',
    summary: 'sound',
    importance: 'normal',
    status: 'accepted',
    tool: 't',
    created_at: '2026-01-01T00:00:00Z',
    project: null,
  };
  const spoilt = [
    { session: {} },
    { files: 7 },
    { project: 'x' },
    { project: { key: [] } },
    { created_at: 'soon' },
    { kind: 'poem' },
  ];
  spoilt.forEach((fields, i) =>
    user.box.write(`.hive-mind/spool/${i}-a.json`, JSON.stringify({ ...sound, uid: `u${i}`, ...fields })),
  );
  user.box.write('.hive-mind/spool/9-a.json', JSON.stringify(sound));
  expect(await problemsOf(user)).toMatch(/^6 spool files .*0-a\.json\.unreadable.*hive-mind repair`$/);
  await user.ok('repair');
  expect([await user.contents(), await problemsOf(user)]).toEqual([['sound'], '']);
});

it("names a host's switch that turns all hooks off", async () => {
  const user = await installedUser();
  const settings = user.box.read('.claude/settings.json');
  user.box.write('.claude/settings.json', settings.replace('{', '{"disableAllHooks":true,'));
  expect(await problemsOf(user)).toContain('disabled by "disableAllHooks"');
  user.box.write('.claude/settings.json', settings);
  expect(await problemsOf(user)).toBe('');
});

it('names a sync that keeps failing', async () => {
  const user = newUser();
  const connection = {
    host: user.box.folder('no-server'),
    port: 5432,
    user: 'a',
    dbname: 'a',
    sslmode: 'disable',
  };
  user.box.write('.hive-mind/sync/connection.json', JSON.stringify(connection));
  for (const attempt of upTo(3)) {
    expect({ attempt, problems: await problemsOf(user) }).toEqual({ attempt, problems: '' });
    await user.run(['sync', 'now']);
  }
  expect(await problemsOf(user)).toContain('sync keeps failing');
  await user.ok('sync', 'disconnect');
  expect(await problemsOf(user)).toBe('');
});

it('tells the user once a day that memory is not working, and tells no script', async () => {
  const user = await installedUser();
  user.box.write(user.database, 'garbage '.repeat(999));
  expect((await user.play('user-prompt-submit', {}, { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' })).stdout).toBe('');
  expect(JSON.parse((await user.say('first')).stdout)).toEqual({
    systemMessage: expect.stringMatching(/^hive-mind: memory is not working: .*is damaged.*hive-mind repair/),
  });
  expect((await user.say('second')).stdout).toBe('');
});
