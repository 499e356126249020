import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installTool, machineOf, uninstallTool } from '@waggle/hive-mind-hooks-core';
import { scratchHome } from '@waggle/hive-mind-testing';
import { toolNamed } from '../choose-tools.js';
import { CLI, newUser } from '../cli.support.js';

const JSON_CONFIG = '{\n\t"mcpServers": {\n\t\t"mine": { "command": "mine" }\n\t},\n\t"note": "dusk"\n}\n';
const DESKTOP = `${process.platform === 'darwin' ? 'Library/Application Support' : '.config'}/Claude/claude_desktop_config.json`;

const HOSTS = [
  ['claude-code', '.claude.json', JSON_CONFIG],
  ['claude-desktop', DESKTOP, JSON_CONFIG],
  [
    'codex',
    '.codex/config.toml',
    '# keep me\nnote = "dusk"\n\n[mcp_servers.mine] # and me\ncommand = "mine"\n',
  ],
];

describe.each(HOSTS)('the MCP server in %s', (name, file, original) => {
  // From source, a tool looks for its runtime in its own package, which need not have been built.
  const { runtime, ...rest } = toolNamed(name);
  const tool = { ...rest, runtime: runtime && new URL(`../../dist/runtime/${name}.cjs`, import.meta.url) };
  function home(config?: string) {
    const box = scratchHome();
    if (config !== undefined) box.write(file, config);
    const machine = machineOf(box.env);
    return {
      box,
      install: (mcp?: boolean) => installTool(tool, machine, { mcp, cliBundle: CLI }),
      uninstall: () => uninstallTool(tool, machine),
      files: () => Object.entries(box.snapshot()).filter(([path]) => !path.startsWith('.hive-mind/')),
    };
  }

  it.each([
    ['a config', original],
    ['no config', undefined],
  ])('is kept by a reinstall, and leaves a home with %s as it was', async (_, config) => {
    const { box, install, uninstall, files } = home(config);
    const before = files();
    await install(true);
    const installed = box.read(file);
    expect(installed).toMatch(/runtime\/cli\/launch/);
    await install();
    expect(box.read(file)).toBe(installed);
    await uninstall();
    expect(files()).toEqual(before);
  });

  it('is taken out of a file that was edited later, and the edit and comments stay', async () => {
    const { box, install, uninstall } = home(original);
    await install(true);
    box.write(file, box.read(file).replace('dusk', 'dawn'));
    await uninstall();
    expect(box.read(file)).toBe(original.replace('dusk', 'dawn'));
  });

  it("does not replace someone else's server of the same name", async () => {
    const { box, install } = home(original.replace('mine', 'hive-mind'));
    const before = box.snapshot();
    await expect(install(true)).rejects.toThrow(/another MCP server named hive-mind/);
    expect(box.snapshot()).toEqual(before);
  });
});

it('registers a command that answers after the hooks of every other tool have gone', async () => {
  const { box, ok, run } = newUser();
  await ok('install', 'claude-desktop', 'claude-code');
  await ok('uninstall', 'claude-code');
  expect(await ok('verify')).toMatch(/Claude Desktop: working[^]*MCP server: version \S+ answers/);
  expect(await ok('status')).toMatch(/claude-desktop .* capture on request only/);
  expect(JSON.parse(box.read(DESKTOP)).mcpServers['hive-mind'].args.slice(1)).toEqual([
    'mcp',
    'start',
    '--tool',
    'claude-desktop',
    '--no-project',
  ]);
  rmSync(join(box.dataDir, 'runtime/cli/mcp-server.part.cjs'));
  expect(await run(['verify'])).toMatchObject({
    exit: 1,
    stdout: expect.stringContaining('does not answer'),
  });
});

it('registers only on --mcp, notices a lost entry, and takes it back on --no-mcp', async () => {
  const box = scratchHome();
  const env = { CLAUDE_CONFIG_DIR: box.folder('work') };
  const path = box.write('work/.claude.json', JSON_CONFIG);
  const cli = async (...args: string[]) => (await box.node(CLI, args, { env })).stdout;
  await cli('install', 'claude-code');
  expect(box.read(path)).toBe(JSON_CONFIG);
  await cli('install', 'claude-code', '--mcp');
  const registered = readFileSync(path);
  writeFileSync(path, JSON_CONFIG);
  expect(await cli('status')).toContain('has no hive-mind MCP server');
  writeFileSync(path, registered);
  await cli('install', 'claude-code', '--no-mcp');
  expect(box.read(path)).toBe(JSON_CONFIG);
  expect(box.read('work/settings.json')).toContain('claude-code-hooks');
});

it('says where the server is when a tool package alone is asked for it, and writes nothing', async () => {
  const box = scratchHome();
  await expect(installTool(toolNamed('codex'), machineOf(box.env), { mcp: true })).rejects.toThrow(
    'npx @waggle/hive-mind-cli install codex --mcp',
  );
  expect(box.snapshot()).toEqual({});
});

it.each([
  ['darwin', '', 'Library/Application Support'],
  ['linux', '', '.config'],
  ['win32', '', 'AppData/Roaming'],
  ['win32', 'AppData/Local/Packages/Claude_abc', 'AppData/Local/Packages/Claude_abc/LocalCache/Roaming'],
] as const)("finds Claude Desktop's config on %s %s", (platform, existing, folder) => {
  const box = scratchHome();
  box.folder(existing);
  expect(toolNamed('claude-desktop').paths({ ...machineOf(box.env), platform }).configPath).toBe(
    join(box.home, folder, 'Claude/claude_desktop_config.json'),
  );
});
