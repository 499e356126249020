import { machineOf } from '@waggle/hive-mind-hooks-core';
import { scratchHome } from '@waggle/hive-mind-testing';
import { mcp } from './mcp.js';
import { parseYaml } from './yaml-document.js';

const launchIn = (folder: string) => ({ command: '/bin/sh', args: [`${folder}/runtime/cli/launch`, 'mcp'] });
const codecFor = (folder: string) => mcp.files(machineOf(scratchHome().env), launchIn(folder))[0]?.codec;

it.each([
  '',
  '# only a comment\n',
  'model: x\r\nmcp_servers:\r\n',
  'mcp_servers: {}\nmodel: x\n',
  'mcp_servers: {mine: {command: mine}}\n',
  'mcp_servers:\n    mine:\n        args:\n        - a\n# the model\nprompt: |\n  mcp_servers:\n',
])('adds the server to %j, moves it, and takes it out without a trace', (original) => {
  const codec = codecFor('/new #1: home');
  const moved = codec?.register(codecFor('/old')?.register(original, []) ?? '', []) ?? '';
  expect(parseYaml(moved)).toMatchObject({ mcp_servers: { 'hive-mind': launchIn('/new #1: home') } });
  expect(codec?.unregister(moved, original)).toBe(original);
});
