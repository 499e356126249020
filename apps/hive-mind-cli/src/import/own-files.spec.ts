import { newUser } from '../cli.support.js';
import { entriesOf } from './markdown-entries.js';

it('proposes what each tool has remembered, once, and writes to none of their files', async () => {
  const { box, cwd, ok } = newUser();
  const slug = cwd.replace(/[^a-zA-Z0-9]/g, '-');
  const files = {
    [`.claude/projects/${slug}/memory/MEMORY.md`]:
      '# Memory\n- [Deploys](deploys.md): how to\n- Claude knows the port.\n',
    [`.claude/projects/${slug}/memory/deploys.md`]:
      '---\nname: deploys\ntype: feedback\n---\nNever deploy on Fridays.\n\n**Why:** nobody is in.\n',
    '.codex/memories/memory_summary.md': '- Codex knows the shell.\n',
    '.gemini/tmp/project/.project_root': cwd,
    '.gemini/tmp/project/memory/MEMORY.md': 'Gemini knows the queue.\n',
    [`.qwen/projects/${slug}/memory/MEMORY.md`]: '- Qwen knows the cache.\n',
    '.hermes/memories/MEMORY.md': 'Hermes knows the time.\n§\nHermes knows the date.\n',
    '.openclaw/workspace/memory/2026-05-01.md': `- The token is ghp_${'aB3'.repeat(12)}\n`,
    'project/CLAUDE.md': '- Always use pnpm.\n',
  };
  for (const [path, text] of Object.entries(files)) box.write(path, text);
  expect(await ok('import', 'hermes')).toContain('2 notes');
  await ok('import');
  expect(
    box
      .frames()
      .map(
        ({ tool, status, category, project, content }) =>
          `${tool} ${status} ${category} ${project ? 'here' : 'global'}: ${content}`,
      )
      .sort(),
  ).toEqual([
    'claude-code proposed fact here: Claude knows the port.',
    'claude-code proposed rule here: Never deploy on Fridays.\n\nWhy: nobody is in.',
    'codex proposed fact global: Codex knows the shell.',
    'gemini-cli proposed fact here: Gemini knows the queue.',
    'hermes proposed fact global: Hermes knows the date.',
    'hermes proposed fact global: Hermes knows the time.',
    'openclaw proposed fact global: The token is [redacted]',
    'qwen-code proposed fact here: Qwen knows the cache.',
  ]);
  await ok('forget', '1');
  await ok('notes', 'edit', '2', 'Hermes knows the year.');
  expect(await ok('import')).toContain('Imported 0 frames');
  for (const [path, text] of Object.entries(files)) expect(box.read(path)).toBe(text);
});

it("lets one tool learn another's rule file, which its own is not told again", async () => {
  const { box, ok, claude, codex } = newUser();
  await ok('install', 'claude-code', 'codex');
  box.write('project/CLAUDE.md', '## Testing\n\n- Run the walrus suite\n  before a release.\n');
  await ok('import', '--rules');
  expect(await ok('inbox', 'list')).toMatch(
    /Testing: Run the walrus suite before a release.\n.*from CLAUDE.md/,
  );
  await ok('inbox', 'approve', '1');
  expect((await codex.play('session-start', {})).stdout).toContain('walrus');
  expect((await claude.play('session-start', {})).stdout).toBe('');
});

it('keeps with each item the words that it depends on', () => {
  const file =
    '---\npaths:\n  - "web/**"\n---\nNever:\n- push to main\n- skip CI\n\nTo test, run:\n```sh\nmake test\n```\n<!-- hidden words -->\n';
  expect(entriesOf(file, false)).toEqual([
    'For web/**: Never: push to main',
    'For web/**: Never: skip CI',
    'For web/**: To test, run: `make test`',
  ]);
});

it.each([
  ['**Never:**\n- push to main', ['Never: push to main']],
  [
    '**Never:**\n- push to main\n**Always:**\n- run the tests',
    ['Never: push to main', 'Always: run the tests'],
  ],
  ['## Never do these\n**Git:**\n- force push', ['Never do these: Git: force push']],
  ['## Things Claude must never do\n- push to main', ['Things Claude must never do: push to main']],
  ['# What agents should avoid\n- force pushes', ['What agents should avoid: force pushes']],
  ['Avoid these:\n\n| a | b |\n\n## Build\n- use pnpm here', ['Build: use pnpm here']],
  ['- keep it short\n## Build\n  - use pnpm here', ['keep it short', 'Build: use pnpm here']],
])('never turns a rule round, or files it under another heading: %j', (file, entries) => {
  expect(entriesOf(file, false)).toEqual(entries);
});

it("gives Codex a rule from a home's AGENTS.md that an override keeps it from loading", async () => {
  const { box, ok, codex } = newUser();
  await ok('install', 'codex');
  await ok('remember', 'Always feed the walrus.');
  box.write('.codex/AGENTS.md', '- Always feed the walrus.\n');
  box.write('.codex/AGENTS.override.md', '- Be brief.\n');
  expect((await codex.play('session-start', {})).stdout).toContain('walrus');
});
