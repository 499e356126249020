import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { startViewer } from '@waggle/hive-mind-testing';
import { newUser, type User } from './user.support.js';

/** Filled in by the steps that come before. */
export interface Released {
  registry: string;
  clone: string;
  version: string;
  tools: { root: string; folder: string }[];
  /** From `npm pack`, at the version before the release. */
  packed: { root: string; cli: string; hermes: string };
}

const RECALLED = 'saved to a scratch store and recalled';
const DEMO = /<hive-mind-memory>[^]*SKIP LOCKED/;

const PROGRAM = `import { type HookTool, machineOf } from '@waggle/hive-mind-hooks-core';
import { hermesTool } from '@waggle/hive-mind-hooks-hermes';
import { dataFolder, openStore, remember } from '@waggle/hive-mind-store';
import { syncNow } from '@waggle/hive-mind-sync';
const tool: HookTool = hermesTool;
// @ts-expect-error This would pass if the types were lost.
export const wrong: number = hermesTool.name;
console.log(tool.paths(machineOf(process.env)).configPath);

const store = openStore(dataFolder());
console.log(remember(store, { content: 'A note.', tool: 'program', project: null }).content);
await syncNow(store).catch((error: Error) => console.log(error.message));
store.close();
`;

/** Runs one of Claude Code's hooks as the host would: the command in its settings, through a shell. */
function claudeHook({ box, run }: User, event: string, payload: object) {
  const { command } = JSON.parse(box.read('.claude/settings.json')).hooks[event][0].hooks[0];
  const input = JSON.stringify({ hook_event_name: event, cwd: box.folder('project'), ...payload });
  return run(['sh', '-c', command], { input, env: {} });
}

export function describeInstalls(released: Released, node: string): void {
  const user = () => newUser(released.registry, node);

  it('each tool package alone captures and recalls after `npx … install`, with the npx cache deleted', async () => {
    const queue = [...released.tools];
    expect(queue.map(({ folder }) => folder)).toContain('hive-mind-hooks-hermes');
    async function work() {
      for (let tool = queue.pop(); tool; tool = queue.pop()) {
        const { box, run, deleteNpxCache } = user();
        await run(['npx', `@waggle/${tool.folder}`, 'install']);
        deleteNpxCache();
        // `verify` plays a turn through the installed commands. The clone's copy runs it, so nothing is fetched again.
        // Its exit code also covers what only the host can do, such as Codex trusting the hooks.
        const bin = join(released.clone, tool.root, 'dist/bin.cjs');
        const { stdout } = await box.spawn('node', [bin, 'verify']);
        expect([tool.folder, stdout]).toEqual([tool.folder, expect.stringContaining(RECALLED)]);
      }
    }
    await Promise.all([work(), work(), work()]);
  });

  it('one packed tool tarball, installed alone, captures and recalls', async () => {
    const { run, globalBin } = user();
    await run(['npm', 'install', '-g', released.packed.hermes]);
    await run([globalBin('hive-mind-hooks-hermes'), 'install']);
    expect(await run([globalBin('hive-mind-hooks-hermes'), 'verify'])).toContain(RECALLED);
  });

  it('the CLI package runs `demo`, `ui` and `mcp start`', async () => {
    const { box, run, globalBin } = user();
    await run(['npm', 'install', '-g', '@waggle/hive-mind-cli']);
    const [cli, cwd] = [globalBin('hive-mind'), box.folder('project')];
    expect(await run([cli, 'demo'])).toMatch(DEMO);
    await run([cli, 'remember', 'We deploy on Thursdays.'], { cwd });

    const viewer = await startViewer(box, cli, cwd);
    try {
      expect(await (await fetch(viewer.url)).text()).toContain('main.js');
      const script = await fetch(new URL(`/main.js${viewer.url.search}`, viewer.url));
      expect(script.headers.get('content-type')).toContain('javascript');
    } finally {
      await viewer.stop();
    }

    const client = new Client({ name: 'rehearsal', version: '1.0.0' });
    await client.connect(
      new StdioClientTransport({ command: cli, args: ['mcp', 'start'], cwd, env: box.env }),
    );
    try {
      const found = await client.callTool({ name: 'recall_memory', arguments: { query: 'deploy' } });
      expect(JSON.stringify(found.content)).toContain('Thursdays');
    } finally {
      await client.close();
    }
  });

  it.each([
    ['`npm pack`', () => released.packed.root],
    ['a git URL', () => `git+${pathToFileURL(released.clone).href}`],
  ])('the root, installed from %s, runs `demo`', async (_, source) => {
    const { run, globalBin } = user();
    await run(['npm', 'install', '-g', source()]);
    expect(await run([globalBin('hive-mind'), 'demo'])).toMatch(DEMO);
  });

  it('a TypeScript program imports the libraries, with their types', async () => {
    const { box, run } = user();
    const cwd = box.folder('program');
    box.write('program/package.json', '{ "type": "module" }');
    box.write('program/main.ts', PROGRAM);
    const packages = [
      '@waggle/hive-mind-hooks-core',
      '@waggle/hive-mind-hooks-hermes',
      '@waggle/hive-mind-store',
      '@waggle/hive-mind-sync',
      '@types/node@20.19.43',
    ];
    await run(['npm', 'install', ...packages], { cwd });
    const tsc = join(released.clone, 'node_modules/typescript/bin/tsc');
    await run(['node', tsc, '--strict', '--module', 'nodenext', '--types', 'node', 'main.ts'], { cwd });
    expect((await run(['node', 'main.js'], { cwd })).trim().split('\n')).toEqual([
      join(box.home, '.hermes/config.yaml'),
      'A note.',
      expect.stringContaining('Sync is not connected'),
    ]);
  });

  it("an upgrade keeps memory and every hook's command", async () => {
    const person = user();
    const { box, run, globalBin } = person;
    const cli = globalBin('hive-mind');
    const tools = released.tools
      .map(({ folder }) => folder.replace('hive-mind-hooks-', ''))
      .filter((name) => name !== 'windsurf');
    const hostFiles = () =>
      Object.entries(box.snapshot()).filter(
        ([path]) => !/^\.hive-mind\/|hive-mind-install\.json$/.test(path),
      );

    await run(['npm', 'install', '-g', released.packed.cli]);
    await run([cli, 'install', ...tools]);
    await claudeHook(person, 'UserPromptSubmit', {
      session_id: 'a',
      prompt: 'The release codename is heron.',
    });
    const [version, files] = [await run([cli, '--version']), hostFiles()];
    expect(files.map(([path]) => path)).toContain('.hermes/config.yaml');

    await run(['npm', 'install', '-g', '@waggle/hive-mind-cli']);
    await run([cli, 'install', ...tools]);
    expect(version).not.toContain(released.version);
    expect(await run([cli, '--version'])).toContain(released.version);
    expect(hostFiles()).toEqual(files);
    rmSync(join(box.root, 'global'), { recursive: true });
    const question = { session_id: 'b', prompt: 'What is the release codename?' };
    expect(await claudeHook(person, 'UserPromptSubmit', question)).toContain('heron');
  });
}
