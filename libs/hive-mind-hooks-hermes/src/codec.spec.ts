import { type HookEntry, pickList } from '@waggle/hive-mind-hooks-core';
import { fixturesIn } from '@waggle/hive-mind-testing';
import { codec } from './codec.js';
import { parseYaml } from './yaml-document.js';

const configs = Object.entries(fixturesIn(new URL('../fixtures', import.meta.url))('configs')) as [
  string,
  string,
][];
const command = `/bin/sh '/home/it'\\''s: "a" #1/launch' stop @hive-mind/hermes-hooks`;
const entries = (timeout: number): HookEntry[] => [
  { lifecycle: 'user-prompt-submit', command, timeout },
  { lifecycle: 'stop', command, timeout },
];

describe.each(configs)('a config with %s', (_, text) => {
  const before = parseYaml(text);
  const expected = (timeout: number) => {
    const list = (event: string) => [...pickList(before, `hooks.${event}`), { command, timeout }];
    const hooks = {
      ...(before.hooks as object),
      pre_llm_call: list('pre_llm_call'),
      post_llm_call: list('post_llm_call'),
    };
    return { ...before, hooks };
  };

  it('gains our entries, upgrades them in place, and keeps every line that has nothing to do with hooks', () => {
    const installed = codec.register(text, entries(5));
    expect(parseYaml(installed)).toEqual(expected(5));
    expect(codec.register(installed, entries(5))).toBe(installed);
    expect(parseYaml(codec.register(installed, entries(9)))).toEqual(expected(9));
    const unrelated = text.split('\n').filter((line) => line && !/hooks|llm_call|\*|\{\}/.test(line));
    expect(installed.split('\n').filter((line) => unrelated.includes(line))).toEqual(unrelated);
    expect(installed.match(/#.*/g) ?? []).toEqual(expect.arrayContaining([...(text.match(/#.*/g) ?? [])]));
  });

  it('means what it did before, comments and all, once they are taken out', () => {
    const removed = codec.unregister(codec.register(text, entries(5)), text);
    const withoutEmpties = (config: object) => JSON.parse(JSON.stringify(config).replaceAll('[]', 'null'));
    expect(withoutEmpties(parseYaml(removed))).toEqual(withoutEmpties(before));
    expect(removed.match(/#.*/g)).toEqual(text.match(/#.*/g));
  });
});

it.each(['no hooks', 'hooks: {}', 'a bare hooks:', 'empty events', 'lists that are not indented', 'CRLF'])(
  'gives back the very text of a config with %s, even without its backup being used',
  (name) => {
    const text = `${new Map(configs).get(name)}later: edit\n`;
    expect(codec.unregister(codec.register(text, entries(5)), text)).toBe(text);
  },
);

it('names the line of a mistake without quoting the file', () => {
  expect(() => codec.register('a: 1\nkey: sk-secret\nkey: again\n', entries(5))).toThrow(
    /^[^\n]*line 3, column 1$/,
  );
});
