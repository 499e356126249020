import { existsSync, readFileSync, rmSync, statSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { FORMAT_VERSION } from '@waggle/hive-mind-store';
import { isFull, scaled, upTo } from './scale.js';
import { holding, installedUser, QUIET } from './user.support.js';

const AT_MOST_A_NOTICE = { ...QUIET, stdout: expect.stringMatching(/^(\{"systemMessage":"[^"]*"\}\n)?$/) };
const EVENTS = ['session-start', 'user-prompt-submit', 'stop', 'pre-compact'] as const;

it('keeps a garbage database aside, stores what was spooled, and says where forget does not reach', async () => {
  const user = await installedUser();
  const garbage = 'garbage '.repeat(999);
  user.box.write(user.database, garbage);
  const turn = { prompt: 'spooled prompt', reply: 'spooled reply' };
  const turns = upTo(scaled(1, 50));
  for (const event of turns.flatMap(() => EVENTS)) {
    const input = JSON.stringify({
      ...JSON.parse(user.payload(turn.prompt)),
      last_assistant_message: turn.reply,
    });
    expect(await user.box.shell(`${user.command(event)} --no-such-flag`, { input })).toEqual(
      AT_MOST_A_NOTICE,
    );
  }
  expect(await user.ok('status')).toMatch(/is damaged.*hive-mind repair/);
  const { keptAt } = JSON.parse(await user.ok('repair', '--json'));
  expect(user.box.read(keptAt)).toBe(garbage);
  expect(await user.contents()).toEqual(turns.flatMap(() => [turn.prompt, turn.reply]).sort());
  expect(await user.run(['forget', '1'])).toMatchObject({
    exit: 0,
    stderr: expect.stringContaining(join(user.box.dataDir, 'damaged')),
  });
});

it('leaves a newer database as it is, says so, and stores the spooled frame when it can be read again', async () => {
  const user = await installedUser();
  const setFormat = async (format: number) =>
    (await holding(user, `PRAGMA user_version = ${format}; PRAGMA wal_checkpoint(TRUNCATE)`))();
  await setFormat(FORMAT_VERSION + 1);
  const before = readFileSync(user.database);
  expect(await user.say('too new')).toEqual(AT_MOST_A_NOTICE);
  expect(await user.ok('status')).toContain('written by a newer hive-mind');
  expect(await user.run(['repair'])).toMatchObject({ exit: 1 });
  expect(readFileSync(user.database).equals(before)).toBe(true);
  await setFormat(FORMAT_VERSION);
  expect(await user.contents()).toEqual(['too new']);
});

it('begins anew, and says so, when the database is deleted from under a server and its WAL is left', async () => {
  const user = await installedUser();
  const end = await holding(user, 'SELECT count(*) FROM frames');
  try {
    await user.say('old');
    rmSync(user.database);
    await user.say('new');
    expect(await user.contents()).toEqual(['new']);
    expect(await user.ok('status')).toContain('was found missing');
  } finally {
    await end();
  }
});

it('recovers what the WAL holds of a database that was emptied', async () => {
  const user = await installedUser();
  await user.say('in the WAL');
  truncateSync(user.database);
  await user.say('spooled');
  await user.ok('repair');
  expect(await user.contents()).toEqual(['in the WAL', 'spooled']);
});

it('exits 0 with a runtime that is damaged or missing, or with no Node, and status says which', async () => {
  const user = await installedUser();
  const runtime = (name: string) => join(user.box.dataDir, 'runtime', 'claude-code', name);
  const launcher = runtime('launch');
  const faults: [() => unknown, cause: string, stdout?: unknown][] = [
    [() => user.box.write(runtime('hook.cjs'), 'function ('), 'is damaged'],
    [() => rmSync(runtime('hook.cjs')), 'runtime is missing'],
    [
      () => rmSync(runtime('sqlite.node')),
      'runtime is missing',
      expect.stringContaining('memory is not working'),
    ],
    [
      () => user.box.write(launcher, user.box.read(launcher).replace(/\/node\b|-v node/g, '$&-gone')),
      'finds no Node',
    ],
  ];
  for (const [begin, cause, stdout = ''] of scaled(faults.slice(0, 1), faults)) {
    begin();
    expect(await user.say(cause)).toEqual({ ...QUIET, stdout });
    expect(await user.ok('status')).toContain(cause);
    user.box.write(join(user.box.dataDir, 'locks', 'install'), 'garbage '.repeat(999));
    await user.ok('install', 'claude-code');
    expect(await user.ok('status')).not.toContain(cause);
  }
  await user.say('mended');
  // Without SQLite a hook can still spool.
  expect(await user.contents()).toEqual(isFull ? ['mended', 'runtime is missing'] : ['mended']);
});

it('bounds session state and the files of killed writers, in a host with no session start too', async () => {
  const { box, say } = await installedUser();
  function aged(name: string, days: number) {
    const [path, time] = [
      box.write(join(box.dataDir, name), '{"content":"half'),
      Date.now() / 1000 - days * 86_400,
    ];
    utimesSync(path, time, time);
    return path;
  }
  const stale = [
    aged('spool/1-a.json.7.tmp', 1),
    aged('health/a.json.7.tmp', 1),
    aged('sync/connection.json.7.tmp', 1),
    aged('spool/1-b.json.unreadable', 31),
    aged('sessions/old.json', 31),
  ];
  const live = [aged('spool/1-c.json.8.tmp', 0), aged('sessions/recent.json', 29)];
  await say('tidy up');
  expect([...stale, ...live].filter(existsSync)).toEqual(live);
});

it('gives disk space back on compact', async () => {
  const { ok, database, importFrames } = await installedUser();
  await importFrames(
    upTo(300).map((i) => ({
      kind: 'prompt',
      created_at: '2020-01-01',
      content: `${i} ${'word '.repeat(600)}`,
    })),
  );
  const before = statSync(database).size;
  await ok('compact');
  expect(statSync(database).size).toBeLessThan(before / 5);
});
