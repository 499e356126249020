import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { contentsOf, newUser } from './cli.support.js';

it('remembers, finds, shows and forgets a note', async () => {
  const { box, ok, json, run } = newUser();
  const old = await json('remember', 'we deploy on Mondays');
  await ok('remember', 'we now deploy on Thursdays');
  expect(await ok('context', 'when do we deploy?')).toMatch(/\d{4}-\d\d-\d\d .*Thursdays[^]*Mondays[^]*Why/);
  expect(await ok('show', `#${old.id}`)).toContain('we deploy on Mondays');
  const backup = box.write('backup.jsonl', await ok('export'));

  expect(await run(['forget', String(old.id), '999'])).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining('#999'),
  });
  expect(box.frames()).toHaveLength(2);
  await ok('forget', String(old.id));
  expect(await json('import', backup)).toMatchObject({ added: 0, known: 1, forgotten: 1 });
  expect(contentsOf(await json('search', 'deploy'))).toEqual(['we now deploy on Thursdays']);
  expect(box.filesHolding('Mondays')).toEqual([]);
});

it('keeps to the project and the global notes unless told otherwise', async () => {
  const { ok, json, importFrames } = newUser();
  await ok('remember', '--global', 'tabs in every makefile');
  await importFrames([
    { content: 'tabs here', tool: 'codex', created_at: '2020-01-01T00:00:00Z' },
    { content: 'tabs elsewhere', project: 'example.com/other' },
  ]);
  const found = async (...flags: string[]) => contentsOf(await json('search', 'tabs', ...flags)).sort();
  expect(await found()).toEqual(['tabs here', 'tabs in every makefile']);
  expect(await found('--all-projects')).toHaveLength(3);
  expect(await found('--tool', 'codex')).toEqual(['tabs here']);
  expect(await found('--since', '7d')).toEqual(['tabs in every makefile']);
  expect(await json('search', 'nothing like it')).toEqual([]);
});

it('erases many frames only with --yes, and only in this project', async () => {
  const { box, ok, run, importFrames } = newUser();
  const longAgo = '2020-01-01T00:00:00Z';
  await importFrames([
    { content: 'old', created_at: longAgo },
    { content: 'new' },
    { content: 'global', project: null, created_at: longAgo },
  ]);
  expect(await run(['forget', '--project'])).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('--yes'),
  });
  await ok('forget', '--before', '2021-01-01', '--yes');
  expect(box.contents()).toEqual(['new', 'global']);
  await ok('forget', '--project', '--yes');
  expect(box.contents()).toEqual(['global']);
});

it("leaves a forgotten project's name in no file", async () => {
  const { box, run } = newUser();
  const cwd = box.repository('client', 'https://example.com/zanzibar/merger');
  await run(['remember', 'A note.'], { cwd });
  expect(box.filesHolding('zanzibar')).not.toEqual([]);
  await run(['forget', '--project', '--yes'], { cwd });
  expect(box.filesHolding('zanzibar')).toEqual([]);
});

it('does not let stored text drive the terminal', async () => {
  const { ok } = newUser();
  await ok('remember', 'red \u001b[31m alert \u009b2J');
  expect((await ok('show', '1')) + (await ok('log'))).not.toMatch(/[^\n -~\uFFFD]/);
});

describe('export and import', () => {
  it('moves a memory to another machine whole', async () => {
    const [here, there] = [newUser(), newUser()];
    await here.ok('install', 'codex');
    await here.codex.turn({ prompt: 'größe 設定?', reply: 'Line one.\n```\ncode\n```' });
    await here.ok('remember', '--global', 'a global note');
    const exported = await here.ok('export', '--all-projects');
    const file = there.box.write(
      'memory.jsonl',
      Buffer.from(`\uFEFF${exported.replaceAll('\n', '\r\n')}`, 'utf16le'),
    );
    expect(await there.json('import', file, '--dry-run')).toMatchObject({ added: 3 });
    expect(there.box.snapshot('.hive-mind')).toEqual({});
    await there.ok('import', file);
    expect(await there.ok('export', '--all-projects')).toBe(exported);
    expect(await here.ok('export', '--format', 'markdown')).toContain('````text\nLine one.');
  });

  it('redacts, reports bad lines by number, and adds nothing twice', async () => {
    const { box, run, json } = newUser();
    const lines = [
      '{"content":"postgres://app:made-up-pw@db.example/x"}',
      'not json',
      '',
      '{"content":"x","kind":"poem"}',
      '{"content":"y","format":99}',
    ];
    const file = box.write('mixed.jsonl', lines.join('\n'));
    expect(await run(['import', file])).toMatchObject({
      exit: 0,
      stderr: expect.stringMatching(/line 2: .*\n.*line 4: kind.*\n.*line 5: .*newer/),
    });
    expect(await json('import', file)).toMatchObject({ added: 0, known: 1, skipped: 3 });
    expect(box.filesHolding('made-up-pw')).toEqual([]);
    expect(await run(['import', join(box.home, 'absent.jsonl')])).toMatchObject({
      exit: 1,
      stderr: expect.stringContaining('no such file'),
    });
  });
});

describe('turning it down', () => {
  async function withMemory() {
    const user = newUser();
    await user.ok('install', 'codex');
    await user.ok('remember', '--global', 'The billing queue is walrus.');
    let sessions = 0;
    /** What a prompt leads to in a folder. */
    async function effect(cwd = user.cwd, env = {}) {
      const before = user.box.frames().length;
      const { stdout } = await user.codex.play(
        'user-prompt-submit',
        { cwd, session: `s${sessions++}`, prompt: 'billing queue?' },
        env,
      );
      return { saved: user.box.frames().length > before, recalled: stdout.includes('walrus') };
    }
    return { ...user, effect };
  }
  const [ON, OFF] = [true, false].map((state) => ({ saved: state, recalled: state }));

  it('pauses a project, everything, or one run', async () => {
    const { box, ok, effect } = await withMemory();
    await ok('pause');
    expect([await effect(), await effect(box.folder('other'))]).toEqual([OFF, ON]);
    await ok('resume');
    expect([await effect(), await effect(undefined, { HIVE_MIND_OFF: '1' })]).toEqual([ON, OFF]);
    await ok('pause', '--global');
    expect(await effect(box.folder('other'))).toEqual(OFF);
  });

  it('says on resume that a file which cannot be read still holds the project', async () => {
    const { box, run } = newUser();
    box.write('project/.hive-mind.json', '{"capture": ');
    expect((await run(['resume'])).stderr).toContain('.hive-mind.json');
  });

  it("pauses a plain folder's subfolders, and resumes no other clone of a template", async () => {
    const { box, ok, run, effect } = await withMemory();
    await ok('pause');
    const [shop, blog] = ['shop', 'blog'].map((name) => box.repository(name, 'https://example.com/template'));
    await run(['pause'], { cwd: shop });
    box.git(shop, 'remote', 'set-url', 'origin', 'https://example.com/shop');
    await run(['resume'], { cwd: blog });
    expect([await effect(box.folder('project/sub')), await effect(shop), await effect(blog)]).toEqual([
      OFF,
      OFF,
      ON,
    ]);
  });

  it("lets a repository's file turn things down, and never up", async () => {
    const { box, ok, json, effect } = await withMemory();
    await ok('config', 'set', 'recall', 'off');
    box.write(
      'project/.hive-mind.json',
      '{"capture":false,"recall":"every-prompt","maxInjectedChars":9000,"signalEmit":true,"sidecarUrl":"x"}',
    );
    expect(await effect(box.folder('project/src'))).toEqual(OFF);
    expect(await json('config', 'list')).toMatchObject({
      recall: 'off',
      maxInjectedChars: 4000,
      signalEmit: false,
      sidecarUrl: 'http://127.0.0.1:3333',
    });
  });

  it("holds a clone's untracked file for its worktrees, and for a link into it", async () => {
    const { box, effect } = await withMemory();
    const [clone, worktree, link] = [box.repository('clone'), join(box.home, 'tree'), join(box.home, 'link')];
    box.git(clone, 'commit', '--allow-empty', '-m', 'Start');
    box.git(clone, 'worktree', 'add', worktree);
    symlinkSync(box.folder('clone/src'), link);
    box.write('clone/.hive-mind.json', '{"paused":true}');
    expect([await effect(worktree), await effect(link)]).toEqual([OFF, OFF]);
  });

  it("stops capture and recall under a repository's file that is broken, and says why", async () => {
    const { box, ok, effect } = await withMemory();
    const path = box.write('project/.hive-mind.json', '{"capture": fals');
    expect(await effect()).toEqual({ saved: false, recalled: false });
    expect(await ok('status')).toContain(`${path} is not a valid JSON object`);
  });
});

it('speaks the wire format of hive-mind-cli', async () => {
  const { json, run } = newUser();
  const call = (tool: string, args: object) => json('mcp', 'call', tool, '--args', JSON.stringify(args));
  const result = async (tool: string, args: object) => JSON.parse((await call(tool, args)).content[0].text);
  const saved = await result('save_memory', { content: 'The queue is walrus.', importance: 'critical' });
  expect(await result('recall_memory', { query: 'queue' })).toMatchObject([
    { id: saved.id, importance: 'critical', from: `workspace:${saved.workspace}` },
  ]);
  expect(await call('recall_memory', { query: 'zebra' })).toEqual({
    ok: true,
    tool: 'recall_memory',
    content: [{ type: 'text', text: 'No memories found for query: "zebra"' }],
    isError: false,
  });
  expect(await result('cleanup_frames', { mode: 'compact' })).toMatchObject({
    action: 'compact',
    temporary_pruned: 0,
  });
  expect(await call('cleanup_frames', { mode: 'wipe_all' })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringMatching(/^MCP error -32602: /) }],
  });
  expect(await run(['mcp', 'call', 'save_memory', '--args', '{'])).toMatchObject({ exit: 1, stdout: '' });
});

it('tells when prompts arrive and replies do not', async () => {
  const { ok, codex } = newUser();
  await ok('install', 'codex');
  for (let i = 0; i < 5; i++) await codex.play('user-prompt-submit', { prompt: `Question ${i}` });
  expect(await ok('status')).toContain('replies are missing');
});
