import { type HookTool, parseJson, pickValue } from '@waggle/hive-mind-hooks-core';
import { type ConfigSamples, eventsOf } from './subject.js';

interface JsonConfigOptions {
  shape: 'nested' | 'flat';
  comments?: boolean;
  /** What the host requires at the top of any file. */
  root?: object;
}

/** Samples for a host whose JSON config maps events to lists of entries. */
export function jsonConfigs(
  tool: HookTool,
  { shape, comments = false, root = {} }: JsonConfigOptions,
): ConfigSamples {
  const entry = (command: string): object =>
    shape === 'flat' ? { command } : { hooks: [{ type: 'command', command }] };
  const parse = (text: string): Record<string, unknown> => parseJson(text.replace(/^\uFEFF/, ''), 'jsonc');
  const hooks = Object.fromEntries(eventsOf(tool).map(([, event]) => [event, [entry('echo mine')]]));
  const config = { ...root, description: 'größe 設定', hooks };
  const tidy = `${JSON.stringify(config, null, 2)}\n`;
  return {
    livedIn: [
      tidy,
      `\uFEFF${JSON.stringify(config, null, '\t').replaceAll('\n', '\r\n')}`,
      JSON.stringify(config),
      ...(comments ? [`// mine\n${tidy.replace('"hooks"', '/* keep */ "hooks"')}`] : []),
    ],
    broken: ['[]', '{"theme":', '{"hooks":"none"}', ...(comments ? [] : ['{"theme":"dusk",}'])],
    parse,
    laterEdit(text) {
      const { hooks: events = {}, ...rest } = parse(text);
      const stop = tool.adapter.eventName.stop ?? '';
      const groups = [pickValue(events, stop) ?? [], entry('echo later')].flat();
      return JSON.stringify(
        { ...root, ...rest, theme: 'dawn', hooks: { ...(events as object), [stop]: groups } },
        null,
        2,
      );
    },
    rewrite: (text) => JSON.stringify(parse(text), null, 4),
    commandsUnder: (text, event) =>
      [pickValue(parse(text).hooks, event) ?? []]
        .flat()
        .flatMap((group) => (shape === 'flat' ? group : pickValue(group, 'hooks')))
        .map((handler) => String(pickValue(handler, 'command') ?? pickValue(handler, 'bash'))),
  };
}
