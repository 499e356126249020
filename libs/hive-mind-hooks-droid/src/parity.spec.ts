import { asHookSpecificOutput, describeParity, jsonConfigs } from '@waggle/hive-mind-testing';
import { droidTool } from './index.js';

const usual = jsonConfigs(droidTool, { shape: 'nested' });
const parse = (text: string) => usual.parse(text) as object;
// The usual samples have their events under a `hooks` key, and Droid's file is that key's value.
const wrapped = (text: string) => JSON.stringify({ hooks: parse(text) });
const bare = (text: string) => `${JSON.stringify((parse(text) as { hooks: object }).hooks, null, 2)}\n`;
const tidy = bare(usual.livedIn[0]);

describeParity({
  tool: droidTool,
  bin: new URL('../dist/bin.cjs', import.meta.url),
  cutOff: { sample: 'droid/json-rpc', before: 'call_ea80ac6a' },
  configPath: '.factory/hooks.json',
  mcpPath: '.factory/mcp.json',
  homeVariable: 'FACTORY_HOME_OVERRIDE',
  configs: {
    ...usual,
    livedIn: [tidy, `\uFEFF// größe 設定\r\n${tidy.replaceAll('\n', '\r\n').trimEnd()}`],
    broken: ['[]', '{"Stop":', '{"Stop":"none"}'],
    laterEdit: (text) => bare(usual.laterEdit(wrapped(text))),
    commandsUnder: (text, event) => usual.commandsUnder?.(wrapped(text), event) ?? [],
  },
  injects: asHookSpecificOutput,
});
