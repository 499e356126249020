import { join } from 'node:path';
import type { ToolStatus } from '@waggle/hive-mind-hooks-core/internal';
import { hooksOf, hostFiles } from '@waggle/hive-mind-testing';
import { allTools, findTool, toolNamed } from './choose-tools.js';
import { newUser } from './cli.support.js';

const nested = (event: string) =>
  JSON.stringify(
    { hooks: { [event]: [{ hooks: [{ type: 'command', command: 'echo mine' }] }] } },
    null,
    '\t',
  );

const LIVED_IN = {
  '.claude/settings.json': `\uFEFF${nested('Stop').replaceAll('\n', '\r\n')}`,
  '.codex/hooks.json': nested('Stop'),
  '.codex/config.toml': 'model = "mine"\n',
  '.cursor/hooks.json': '{"version":1,"hooks":{"stop":[{"command":"echo mine"}]}}',
  '.hermes/config.yaml': '# Mine\nvoice: "off"\nhooks: {} # none yet\nsoul: |\n  größe 設定\n',
  '.hermes/shell-hooks-allowlist.json': '{"approvals": [{"event": "pre_tool_call", "command": "echo mine"}]}',
  '.openclaw/openclaw.json': "// Mine\n{ plugins: { $include: './plugins.json5' }, }\n",
  '.openclaw/plugins.json5': "{ allow: ['mine'], entries: { mine: { enabled: true } } }",
  '.openclaw/extensions/mine/index.js': 'export default {};\n',
  '.gemini/settings.json': `// Mine\n${nested('AfterAgent')}\n`,
  '.qwen/settings.json': `${nested('Stop')} /* mine */`,
  '.copilot/hooks/mine.json': '{"version":1,"hooks":{"agentStop":[{"type":"command","bash":"echo mine"}]}}',
  '.config/opencode/opencode.jsonc': '{ /* mine */ }',
  '.config/devin/config.json': nested('Stop'),
  '.pi/agent/extensions/mine.js': 'export default () => {};\n',
  '.config/kilo/kilo.jsonc': '{ /* mine */ }',
  '.cline/plugins/mine.js': 'export default {};\n',
};

const NAMES =
  'claude-code codex codex-desktop cursor hermes openclaw gemini-cli qwen-code copilot-cli opencode devin droid antigravity pi kilo cline'.split(
    ' ',
  );

it('installs every tool over lived-in configs, shares one memory among them, and gives every file back', async () => {
  const { box, ok } = newUser();
  for (const [path, text] of Object.entries(LIVED_IN)) box.write(path, text);
  const before = hostFiles(box);

  await ok('install', ...NAMES);
  await ok('config', 'set', 'openclaw.projects', 'all');
  const tools = allTools().filter(({ name }) => NAMES.includes(name));
  for (const tool of tools) {
    expect(
      box
        .filesHolding(`@hive-mind/${tool.name}-hooks`, '.')
        .filter((path) => !path.startsWith('.hive-mind/')),
    ).not.toEqual([]);
    const hooks = hooksOf(box, tool);
    const brief = tool.adapter.eventName['session-start']
      ? (await hooks.play('session-start', {})).stdout
      : '';
    const { stdout } = await hooks.turn({
      prompt: 'Which billing queue?',
      reply: 'The walrus queue.',
    });
    expect([tool.name, (brief + stdout).includes('walrus')]).toEqual([tool.name, tool !== tools[0]]);
  }
  const turns = box.frames().filter(({ kind }) => kind === 'prompt' || kind === 'reply');
  expect(turns.map(({ tool }) => tool)).toEqual(tools.flatMap(({ name }) => [name, name]));

  // The copy that the MCP server runs from has none of the package's other files.
  const status = await box.node(join(box.dataDir, 'runtime/cli/hive-mind.cjs'), ['status', '--json']);
  expect(JSON.parse(status.stdout).tools.flatMap(({ problems }: ToolStatus) => problems)).toEqual([
    expect.stringMatching(/^untrusted: .*\/hooks in Codex/),
  ]);

  await ok('uninstall');
  expect(hostFiles(box)).toEqual(before);
});

it.each(['cursor', 'devin'])(
  "stores and informs a turn once when %s runs Claude Code's hooks as well as its own",
  async (name) => {
    const { box, cwd, ok, claude } = newUser();
    await ok('install', 'claude-code', name);
    await claude.turn({ prompt: 'Pick a billing queue.', reply: 'We chose the walrus queue.' });
    const tool = toolNamed(name);
    const [fields, env] =
      name === 'cursor' ? [{ cursor_version: '3.20.17' }, {}] : [{}, { DEVIN_PROJECT_DIR: cwd }];
    const turn = { cwd, session: 'later', prompt: 'Which billing queue?', reply: 'Still walrus.' };
    const sendToBoth = (lifecycle: 'user-prompt-submit' | 'stop') => {
      const payload = { ...(tool.samplePayload(lifecycle, turn) as object), ...fields };
      return Promise.all([claude, hooksOf(box, tool)].map(({ send }) => send(lifecycle, payload, env)));
    };

    expect((await sendToBoth('user-prompt-submit')).map(({ stdout }) => stdout.includes('walrus'))).toEqual([
      false,
      true,
    ]);
    await sendToBoth('stop');
    expect(
      box.frames().filter(({ content }) => content === turn.prompt || content === turn.reply),
    ).toMatchObject([{ tool: name }, { tool: name }]);
  },
);

it('refuses a flag that the chosen tool does not take', async () => {
  const { box, run } = newUser();
  expect(await run(['install', 'codex', '--surface', 'hook'])).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('openclaw only'),
  });
  expect(box.snapshot()).toEqual({ 'project/': '' });
});

if (!findTool('windsurf')) {
  it("tells Windsurf's users its new name", async () => {
    expect(await newUser().run(['install', 'windsurf'])).toMatchObject({
      exit: 2,
      stderr: expect.stringMatching(/Devin Desktop.*devin/),
    });
  });
}
