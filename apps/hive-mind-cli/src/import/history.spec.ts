import { readFileSync } from 'node:fs';
import { openDatabase } from '@waggle/hive-mind-store/internal';
import { newUser } from '../cli.support.js';

const fixture = (tool: string, name: string) =>
  readFileSync(
    new URL(`../../../../libs/hive-mind-hooks-${tool}/fixtures/${name}`, import.meta.url).pathname,
    'utf8',
  );
const CLAUDE_SESSION = '225a153d-7493-4799-9e0d-4cc96b452787';
const TURNS = [
  'Which database did we pick?',
  'We picked SQLite because it needs no server.',
  'And why not Postgres?',
  'Postgres needs a running server.',
];

/** A zstd frame of one uncompressed block, which any decoder must accept. */
function zstd(text: string) {
  const [data, header] = [Buffer.from(text), Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x38, 0, 0, 0])];
  header.writeUIntLE((data.length << 3) | 1, 6, 3);
  return Buffer.concat([header, data]);
}

function withHistory() {
  const user = newUser();
  const recorded = (tool: string, name: string) =>
    fixture(tool, name).replaceAll('/home/user/project', user.cwd);
  user.box.write('.claude/projects/p/session.jsonl', recorded('claude-code', 'transcript.jsonl'));
  user.box.write('.codex/sessions/2026/12/25/rollout-1.jsonl', recorded('codex', 'transcript.jsonl'));
  user.box.write(
    '.codex/archived_sessions/rollout-2.jsonl.zst',
    zstd(recorded('codex', 'transcript.legacy.jsonl')),
  );
  return { ...user, recorded };
}

it('brings in past sessions of both tools and both Codex formats, each turn under its project and date', async () => {
  const { box, cwd, ok, run } = withHistory();
  expect(await ok('install')).toMatch(/import claude-code.*1 past session[^]*import codex.*2 past sessions/);
  expect(await ok('import', '--dry-run')).toContain('Would import 10 frames');
  expect(await run(['import'], { cwd: box.home })).toMatchObject({ exit: 0, stderr: '' });

  const frames = box.frames();
  expect(box.contents().sort()).toEqual([...TURNS, ...TURNS, ...TURNS.slice(0, 2)].sort());
  expect(new Set(frames.map(({ project, created_at }) => `${project} ${created_at.slice(0, 13)}`))).toEqual(
    new Set([`${cwd} 2026-12-25T11`]),
  );
  expect(frames.filter(({ files }) => files)).toMatchObject([
    { tool: 'claude-code', files: ['notes.txt'], parent: frames[0].uid },
    { tool: 'codex', files: ['notes.txt'] },
  ]);
});

it('adds nothing twice after live capture, a second run or a fork, and brings back nothing forgotten', async () => {
  const { box, ok, json, claude, codex, recorded } = withHistory();
  await ok('install');
  for (const [tool, hooks] of [
    ['claude-code', claude],
    ['codex', codex],
  ] as const) {
    await hooks.send('user-prompt-submit', JSON.parse(recorded(tool, 'UserPromptSubmit.json')));
    await hooks.send('stop', JSON.parse(recorded(tool, 'Stop.json')));
  }
  await ok('forget', '1');
  expect(await json('import')).toMatchObject({ added: 6, known: 3, forgotten: 1 });
  box.write(
    '.claude/projects/p/fork.jsonl',
    recorded('claude-code', 'transcript.jsonl').replaceAll(CLAUDE_SESSION, 'fork'),
  );
  expect(await json('import')).toMatchObject({ added: 0 });
  expect(box.frames()).toHaveLength(9);
});

it("leaves out a paused project and a subagent's session, counts broken lines, and redacts", async () => {
  const { box, ok, json, recorded } = withHistory();
  await ok('pause');
  const elsewhere = fixture('codex', 'transcript.legacy.jsonl')
    .replace('01a2ad0d-292b', 'other')
    .replaceAll('01a2ad0d-2d04', 'other');
  box.write(
    '.codex/sessions/secret.jsonl',
    `${elsewhere.replaceAll('Which database', 'Always use postgres://app:made-up-pw@db/x here. Which database')}{"cut off\n{`,
  );
  box.write(
    '.codex/sessions/child.jsonl',
    recorded('codex', 'transcript.jsonl').replace(/"thread_source": ?"user"/, '"thread_source":"subagent"'),
  );
  expect(await json('import')).toMatchObject({ added: 2, paused: 10, skipped: 2 });
  expect(box.frames().map(({ kind, project }) => `${kind} ${project}`)).toEqual(
    ['prompt', 'note', 'reply'].map((kind) => `${kind} /home/user/project`),
  );
  expect(box.filesHolding('made-up-pw')).toEqual([]);
});

it("reads an upstream .mind file, with each frame's provenance", async () => {
  const { box, cwd, json } = newUser();
  const path = box.write('personal.mind', '');
  const db = openDatabase(path);
  db.exec(
    'PRAGMA journal_mode = WAL; CREATE TABLE memory_frames (id INTEGER PRIMARY KEY, content, importance, created_at)',
  );
  for (const [content, importance] of [
    [
      '[hm session:s src:claude-code event:user-prompt-submit ws:proj-project] use postgres://app:made-up-pw@db/x',
      'temporary',
    ],
    ['[hm session:s parent:1 src:claude-code event:stop] Connected.', 'important'],
    ['[hm src:claude-code event:stop] (no summary)', 'important'],
    ['[hm src:codex event:stop project:shop] Elsewhere.', 'important'],
    ['An outdated note.', 'deprecated'],
  ]) {
    db.run("INSERT INTO memory_frames VALUES (NULL, ?, ?, '2026-03-04 05:06:07')", content, importance);
  }
  expect([await json('import', path), await json('import', path)]).toMatchObject([
    { added: 3 },
    { added: 0 },
  ]);
  const frames = box.frames();
  expect(frames).toMatchObject([
    {
      kind: 'prompt',
      content: 'use postgres://app:[redacted]@db/x',
      project: cwd,
      created_at: '2026-03-04T05:06:07.000Z',
    },
    { kind: 'reply', tool: 'claude-code', session: 's', parent: frames[0].uid, project: cwd },
    { project: 'workspace:shop' },
  ]);
});

it("leaves out the turns made during a pause, and those under a subfolder's own opt-out", async () => {
  const { box, cwd, ok } = newUser();
  const turn = (content: string, folder = cwd) =>
    box.write(
      `.claude/projects/p/${content}.jsonl`,
      JSON.stringify({
        type: 'user',
        sessionId: content,
        promptId: content,
        cwd: folder,
        timestamp: new Date().toISOString(),
        message: { content },
      }),
    );
  box.repository('project');
  box.write('project/hr/.hive-mind.json', '{"capture":false}');
  turn('salaries', box.folder('project/hr'));
  for (const scope of [[], ['--global']]) {
    await ok('pause', ...scope);
    turn(`confidential${scope.length}`);
    await ok('resume', ...scope);
  }
  turn('afterwards');
  await ok('import');
  expect(box.contents()).toEqual(['afterwards']);
});

it('lists the tools for a mistyped name, and counts no subagent as a session', async () => {
  const { box, run, ok } = newUser();
  expect(await run(['import', 'claud'])).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('claude-code'),
  });
  box.write('.claude/projects/shop/one.jsonl', '');
  box.write('.claude/projects/shop/one/subagents/agent-1.jsonl', '');
  expect(await ok('install', 'claude-code')).toContain('1 past session.');
});
