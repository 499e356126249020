import { join } from 'node:path';
import { installTool, machineOf, uninstallTool, verifyTool } from '@waggle/hive-mind-hooks-core';
import { fixturesIn, installedIn, type ScratchHome, scratchHome } from '@waggle/hive-mind-testing';
import { codexTool as tool } from './index.js';
import { trustHooks } from './trust.support.js';

const fixture = fixturesIn(new URL('../fixtures', import.meta.url));
const HOOKS = '.codex/hooks.json';
const TOML = '.codex/config.toml';

it('writes only the top-level key that Codex accepts, and no trust record', async () => {
  const { box } = await installedIn(scratchHome(), tool);
  expect(Object.keys(JSON.parse(box.read(HOOKS)))).toEqual(['hooks']);
  expect(Object.keys(box.snapshot('.codex'))).toEqual(['hive-mind-install.json', 'hooks.json']);
});

it("stores the user's words, not a subagent's task or an editor's context", async () => {
  const { box, send } = await installedIn(scratchHome(), tool);
  await send('session-start', fixture('SessionStart.ephemeral'));
  await send('user-prompt-submit', fixture('UserPromptSubmit.subagent'));
  const prompt =
    '# Context from my IDE setup:\n\n## Open tabs:\n- a.ts\n\n## My request for Codex:\nRename the module.';
  await send('user-prompt-submit', { ...fixture('UserPromptSubmit'), prompt });
  expect(box.contents()).toEqual(['Rename the module.']);
});

it('keeps a second message that is typed during the same turn', async () => {
  const { box, send } = await installedIn(scratchHome(), tool);
  for (const prompt of ['Rename the module.', 'And update its imports.']) {
    await send('user-prompt-submit', { ...fixture('UserPromptSubmit'), prompt });
  }
  expect(box.contents()).toEqual(['Rename the module.', 'And update its imports.']);
});

it("names the user's hooks that lose their trust when ours are taken out", async () => {
  const { box } = await installedIn(scratchHome(), tool);
  const config = JSON.parse(box.read(HOOKS));
  config.hooks.Stop.push({ hooks: [{ type: 'command', command: 'echo after' }] });
  config.hooks.PreToolUse = [{ hooks: [{ type: 'command', command: 'echo elsewhere' }] }];
  box.write(HOOKS, JSON.stringify(config));
  const { manualSteps } = await uninstallTool(tool, machineOf(box.env));
  expect(manualSteps).toEqual([expect.stringMatching(/\/hooks.*Stop.*echo after/)]);
});

describe('verify', () => {
  const fakeCodex = (box: ScratchHome, version: string) => box.program('codex', `echo codex-cli ${version}`);
  const editHooks = (box: ScratchHome, edit: (text: string) => string) =>
    box.write(HOOKS, edit(box.read(HOOKS)));

  it('quotes no line of a broken config.toml, which can hold keys', async () => {
    const { box } = await installedIn(scratchHome(), tool);
    box.write(TOML, 'key = "zanzibar"\nnot = toml = at all\n');
    const told = JSON.stringify(await verifyTool(tool, machineOf(box.env)));
    expect(told).toContain('line 2');
    expect(told).not.toContain('zanzibar');
  });

  it.each<[string, (box: ScratchHome) => unknown]>([
    ['untrusted: SessionStart', (box) => box.write(TOML, '')],
    ['changed since it was trusted', (box) => installTool(tool, machineOf(box.env), { hookTimeout: 9 })],
    ['disabled: PreCompact', (box) => box.write(TOML, `${box.read(TOML)}enabled = false\n`)],
    ['[features] hooks = false', (box) => box.write(TOML, `${box.read(TOML)}[features]\nhooks = false\n`)],
    [
      'allow_managed_hooks_only',
      (box) => box.write(join(box.root, 'etc/codex/requirements.toml'), 'allow_managed_hooks_only = true'),
    ],
    ['top-level key "version"', (box) => editHooks(box, (text) => text.replace('{', '{"version":1,'))],
    ['byte order mark', (box) => editHooks(box, (text) => `\uFEFF${text}`)],
    ['0.99.0 is too old', (box) => fakeCodex(box, '0.99.0')],
    ['config.toml', (box) => box.write(TOML, 'not = toml = at all')],
  ])('fails, saying %s', async (expected, spoil) => {
    const { box } = await installedIn(scratchHome(), tool);
    trustHooks(box);
    fakeCodex(box, '0.177.3');
    await spoil(box);
    const { ok, checks } = await verifyTool(tool, { ...machineOf(box.env), systemRoot: box.root });
    expect(ok).toBe(false);
    expect(checks.filter(({ level }) => level === 'fail')).toMatchObject([
      { detail: expect.stringContaining(expected) },
    ]);
  });
});
