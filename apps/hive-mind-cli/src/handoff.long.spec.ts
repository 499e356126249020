import { rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { cliUser, describeWithProc, hooksOf, underHost } from '@waggle/hive-mind-testing';
import { toolNamed } from './choose-tools.js';
import { newUser } from './cli.support.js';
import { claude as record, claudeSession } from './import/records.support.js';
import { asLines } from './import/sessions.support.js';

const ERROR = 'Error: the coupon table has no owner';
const bash = (command: string, error?: string) =>
  record.tool(
    'Bash',
    { command },
    error ? { is_error: true, content: `Exit code 1\n${error}` } : { content: 'its output' },
  );
const memoryIn = ({ stdout }: { stdout: string }): string =>
  stdout ? JSON.parse(stdout).hookSpecificOutput.additionalContext : '';

async function developer() {
  const user = newUser();
  const { box } = user;
  box.repository('project', 'https://example.com/acme/shop.git');
  box.git(user.cwd, 'checkout', '-b', 'coupons');
  box.git(user.cwd, 'commit', '--allow-empty', '-m', 'start');
  await user.ok('install', 'claude-code', 'codex');

  /** A Claude Code turn as far as its last tool call. */
  async function begin(
    prompt: string,
    { cwd = user.cwd, hooks = user.claude, calls = bash('make migrate', ERROR) } = {},
  ) {
    const edit = record.tool('Edit', {}, {}, { filePath: join(cwd, 'coupon.sql'), structuredPatch: [] });
    const records = claudeSession(cwd, [
      record.prompt(prompt),
      ...edit,
      ...calls,
      record.remark('Now the owner.'),
    ]);
    const event = {
      cwd,
      session_id: records[0]?.sessionId ?? '',
      prompt_id: records[0]?.promptId,
      transcript_path: '',
    };
    event.transcript_path = box.write(`${event.session_id}.jsonl`, '');
    await hooks.send('user-prompt-submit', { ...event, prompt });
    box.write(
      event.transcript_path,
      asLines(records.map((one) => ({ ...one, timestamp: new Date().toISOString() }))),
    );
    return {
      ...event,
      end: (last_assistant_message: string) => hooks.send('stop', { ...event, last_assistant_message }),
    };
  }
  let sessions = 0;
  const brief = async (cwd = user.cwd) =>
    memoryIn(await user.codex.play('session-start', { cwd, session: `codex-${sessions++}` }));
  return { ...user, begin, brief };
}

describeWithProc('a turn whose host was killed', () => {
  it('is in another tool\'s first brief, and in the answer to a "continue" in a session that was open already', async () => {
    const { box, begin, brief, codex } = await developer();
    await codex.turn({ session: 'open', prompt: 'What is this repository?', reply: 'A shop.' });
    await begin('Add single-use coupons.', {
      hooks: hooksOf(underHost(box, ['claude']), toolNamed('claude-code')),
    });
    const resume = async (prompt: string) =>
      memoryIn(await codex.play('user-prompt-submit', { session: 'open', prompt }));
    for (const given of [await resume('continue'), await brief()]) {
      expect(given).toMatch(
        /single-use coupons.*was cut off just now.*`make migrate`.*no owner.*coupon\.sql/s,
      );
      expect(given).not.toMatch(/Now the owner|No reply/);
    }
    expect(await resume('ok, continue')).toBe('');
  });
});

it('calls a turn in another window running, and completes it in place', async () => {
  const { box, begin, brief } = await developer();
  const turn = await begin('Add single-use coupons.');
  expect(await brief()).toMatch(/still running in another window/);
  await turn.end('The table needs an owner.');
  expect(await brief()).not.toMatch(/running|cut off/);
  expect(
    box.frames().map(({ kind, facts }) => [kind, facts?.branch, facts?.ending, facts?.commands?.length]),
  ).toEqual([
    ['prompt', 'coupons', undefined, undefined],
    ['reply', 'coupons', undefined, 1],
  ]);
});

it('gives each of two worktrees its own work first, and says when that may be stale', async () => {
  const { box, cwd, claude, begin, brief } = await developer();
  const other = join(box.home, 'project-tax');
  box.git(cwd, 'worktree', 'add', '-b', 'tax', other);
  for (const [prompt, folder] of [
    ['Add single-use coupons.', cwd],
    ['Compute the sales tax.', other],
  ] as const)
    await claude.send('cut-short', {
      ...(await begin(prompt, { cwd: folder })),
      hook_event_name: 'StopFailure',
      error: 'rate_limit',
    });
  expect(await brief(other)).toMatch(
    /sales tax.*rate or usage limit.*Files changed: coupon\.sql\n.*another branch, coupons: Add single/s,
  );
  const later = new Date(Date.now() + 60_000);
  utimesSync(box.write(join(cwd, 'coupon.sql'), ''), later, later);
  rmSync(join(cwd, '.git/refs/heads/tax'));
  expect(await brief()).toMatch(
    /coupons.*coupon\.sql has changed since.*another branch, tax: Compute.*branch tax is gone/s,
  );
});

it('gives the fix when a command fails again, once, and keeps no command where a repository forbids it', async () => {
  const { box, cwd, claude, begin } = await developer();
  await (
    await begin('Migrate.', { calls: [...bash('make migrate', ERROR), ...bash('OWNER=shop make migrate')] })
  ).end('Migrated.');
  const fail = (error: string) =>
    claude.send('command-failed', {
      cwd,
      session_id: 'later',
      tool_input: { command: 'make' },
      error: `Exit code 2\n${error}`,
    });
  expect((await fail('Error: the disk has no room')).stdout).toBe('');
  expect((await fail(ERROR)).stdout).toMatch(/"PostToolUseFailure".*OWNER=shop make migrate/);
  expect((await fail(ERROR)).stdout).toBe('');

  box.write(join(cwd, '.hive-mind.json'), '{"captureCommands": false}');
  await (await begin('One.', { calls: bash('make okapi') })).end('Made.');
  await claude.send('cut-short', await begin('Two.', { calls: bash('make okapi') }));
  expect(box.frames().at(-1)).toMatchObject({ content: 'Two.', files: ['coupon.sql'] });
  expect([box.filesHolding('okapi'), box.filesHolding('its output')]).toEqual([[], []]);
});

it('lists, prints, hands off, explains and forgets a session, by command and by MCP', async () => {
  const { box, ok, json, run, call, begin, brief } = await developer();
  const { session_id: id, end } = await begin('Add single-use coupons.');
  await end('The coupon table is drafted.');
  await (await begin('Rename the shop.', { calls: [] })).end('Renamed.');

  expect(await json('sessions')).toMatchObject([
    { task: 'Rename the shop.' },
    { session: id, branch: 'coupons', ending: 'done' },
  ]);
  expect(await ok('sessions', id.slice(0, 8))).toMatch(
    new RegExp(`claude --resume ${id}.*drafted.*failed +make migrate`, 's'),
  );
  expect(await call('list_sessions', { id })).toContain('drafted');
  expect(await call('get_handoff', {})).toContain('> Rename the shop.');
  expect(await ok('handoff', id, '--to', 'codex')).toMatch(
    /## Task\n\n> Add single-use.*\$ make migrate\nError: the coupon.*- coupon\.sql/s,
  );
  expect(await brief()).toMatch(/handed this work over to you\.\) Add single-use.*Rename/s);
  expect(await brief()).not.toContain('handed');
  expect(await json('why', 'coupon.sql')).toMatchObject([
    { asked: 'Rename the shop.' },
    { what: 'changed', said: 'The coupon table is drafted.' },
  ]);

  expect(await run(['sessions', 'nope'])).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining('no session "nope"'),
  });
  await ok('forget', '--session', id);
  expect([box.contents(), box.filesHolding('no owner')]).toEqual([['Rename the shop.', 'Renamed.'], []]);
  await ok('pause');
  await call('forget_session', { session: box.frames()[0]?.session });
  expect(box.contents()).toEqual([]);
});

it("recalls from a linked project, with each line labelled, unless that is paused or a repository's file asks", async () => {
  const { box, cwd, ok, importFrames } = newUser();
  const api = cliUser(box, box.repository('api', 'https://example.com/acme/api.git'));
  await importFrames([
    {
      content: 'The coupon endpoint returns 409 on a second use.',
      kind: 'reply',
      project: 'example.com/acme/api',
    },
  ]);
  const given = () => ok('context', 'what does the coupon endpoint return?');
  box.write(
    join(cwd, '.hive-mind.json'),
    JSON.stringify({ links: [{ key: cwd, to: 'example.com/acme/api' }] }),
  );
  expect(await given()).not.toContain('409');
  await ok('link', '../api');
  expect(await given()).toMatch(/assistant in acme\/api\] .*409/);
  await api.ok('pause');
  expect(await given()).not.toContain('409');
  await api.ok('resume');
  await ok('unlink', '../api');
  expect(await given()).not.toContain('409');
});
