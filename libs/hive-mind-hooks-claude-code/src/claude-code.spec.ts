import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { hookCommandFor, machineOf, verifyTool } from '@waggle/hive-mind-hooks-core';
import { fixturesIn, installedIn, scratchHome } from '@waggle/hive-mind-testing';
import { claudeCodeTool as tool } from './index.js';

const fixture = fixturesIn(new URL('../fixtures', import.meta.url));

describe('what is stored', () => {
  it('leaves out a task notification, but not a question about one', async () => {
    const { box, send } = await installedIn(scratchHome(), tool);
    await send('user-prompt-submit', fixture('UserPromptSubmit.task-notification'));
    await send('user-prompt-submit', {
      ...fixture('UserPromptSubmit'),
      prompt: 'why do I see <task-notification> in logs?',
    });
    expect(box.contents()).toEqual(['why do I see <task-notification> in logs?']);
  });

  it("keeps the parent's reply and not a subagent's", async () => {
    const { box, send } = await installedIn(scratchHome(), tool);
    await send('stop', fixture('SubagentStop'));
    await send('stop', fixture('Stop'));
    expect(box.contents()).toEqual(['We picked SQLite because it needs no server.']);
  });

  it('never files an earlier reply from a lagging transcript under a new prompt', async () => {
    const { box, send } = await installedIn(scratchHome(), tool);
    const stop = {
      ...fixture('Stop'),
      transcript_path: fileURLToPath(new URL('../fixtures/transcript.jsonl', import.meta.url).href),
    };
    await send('stop', { ...stop, prompt_id: 'second', last_assistant_message: 'reply two' });
    await send('stop', { ...stop, prompt_id: 'third', last_assistant_message: undefined });
    expect(box.contents()).toEqual(['reply two']);
  });

  it.each([
    ['Cursor', { cursor_version: '3.20.17' }, {}],
    ['Devin', {}, { DEVIN_PROJECT_DIR: '/srv/project' }],
    ['OpenClaw', {}, { OPENCLAW_CLI: '1' }],
  ])('leaves a turn that %s runs to that tool', async (_host, fields, env) => {
    const { box, send } = await installedIn(scratchHome(), tool);
    await send('stop', fixture('Stop'));
    const { stdout } = await send(
      'user-prompt-submit',
      { ...fixture('UserPromptSubmit'), session_id: 'other', prompt: 'Why SQLite?', ...fields },
      env,
    );
    expect(stdout).toBe('');
    expect(box.frames()).toHaveLength(1);
  });

  it('keeps a session in one project when the model changes into a subfolder', async () => {
    const { box, send } = await installedIn(scratchHome(), tool);
    const opened = box.folder('notes');
    await send(
      'stop',
      { ...fixture('Stop'), cwd: box.folder('notes/drafts') },
      { CLAUDE_PROJECT_DIR: opened },
    );
    expect(box.frames()).toMatchObject([{ project: opened }]);
  });
});

describe('verify', () => {
  it.each([
    ['home/.claude/settings.json', { disableAllHooks: true }, 'disableAllHooks'],
    ['home/.claude/settings.json', { cleanupPeriodDays: 'x' }, 'cleanupPeriodDays'],
    ['etc/claude-code/managed-settings.json', { allowManagedHooksOnly: true }, 'allowManagedHooksOnly'],
  ])('names %s holding %j', async (path, settings, named) => {
    const box = scratchHome();
    box.write(join(box.root, path), JSON.stringify(settings));
    await installedIn(box, tool);
    const result = await verifyTool(tool, { ...machineOf(box.env), platform: 'linux', systemRoot: box.root });
    expect(result.checks.filter(({ level }) => level === 'fail')).toMatchObject([
      { detail: expect.stringContaining(named) },
    ]);
  });
});

it('on Windows replaces an entry that starts cmd.exe with one that is whole without `args`', () => {
  const launcher = 'C:\\Tool Box\\runtime\\claude-code\\launch.cmd';
  const args = ['/d', '/c', 'call', launcher, 'stop', '@hive-mind/claude-code-hooks'];
  const settings = (handler: object): object => ({
    hooks: { Stop: [{ hooks: [{ type: 'command', ...handler, timeout: 5 }] }] },
  });
  const released = JSON.stringify(settings({ command: 'cmd.exe', args }));
  const command = hookCommandFor(tool, 'stop', { platform: 'win32', dataDir: 'C:\\Tool Box' });
  const upgraded = tool.codec.register(released, [{ lifecycle: 'stop', command, timeout: 5 }]);
  expect(JSON.parse(upgraded)).toEqual(
    settings({ command: 'C:/"Tool Box"/runtime/claude-code/launch.cmd stop "@hive-mind/claude-code-hooks"' }),
  );
  expect([released, upgraded].map((text) => tool.codec.unregister(text, ''))).toEqual(['', '']);
});
