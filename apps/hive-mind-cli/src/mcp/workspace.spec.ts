import { rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { CLI, scratchHome } from '@waggle/hive-mind-testing';
import { workspaceOf } from './workspace.js';

it("files a note under the host's roots, else Cursor's variable, else nowhere, when started at home", async () => {
  const box = scratchHome();
  const api = box.repository('api', 'git@github.com:acme/api');
  const web = box.repository('web, new', 'git@github.com:acme/web');
  let roots = [api];
  const client = new Client({ name: 'spec', version: '1.0.0' }, { capabilities: { roots: {} } });
  client.setRequestHandler('roots/list', () => ({
    roots: roots.map((root) => ({ uri: pathToFileURL(root).href })),
  }));
  const env = { ...box.env, WORKSPACE_FOLDER_PATHS: `${web},${api}` };
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', 'start'], cwd: box.home, env }),
  );
  const save = (content: string) => client.callTool({ name: 'save_memory', arguments: { content } });
  try {
    await save('The queue is a table.');
    roots = [];
    await save('Pages are static.');
    for (const folder of [api, web]) rmSync(folder, { recursive: true });
    await save('Dates are in UTC.');
    for (const [name, args] of Object.entries({
      get_handoff: { to: 'codex' },
      link_project: { folder: '.' },
    }))
      expect(JSON.stringify(await client.callTool({ name, arguments: args }))).toContain('has no project');
  } finally {
    await client.close();
  }
  expect(box.frames().map(({ project }) => project)).toEqual([
    'github.com/acme/api',
    'github.com/acme/web',
    null,
  ]);
});

it('keeps to the working folder where that lies in a root, and takes / for no project', () => {
  const box = scratchHome();
  const [docs, api, below] = [box.folder('docs'), box.folder('api'), box.folder('api/src')];
  expect(workspaceOf([docs, api], below, box.env)).toBe(below);
  expect(workspaceOf([box.home], '/', box.env)).toBeUndefined();
});
