import { existsSync, rmSync } from 'node:fs';
import { extname } from 'node:path';
import {
  type HookTool,
  installTool,
  machineOf,
  parseJson,
  uninstallTool,
} from '@waggle/hive-mind-hooks-core';
import { isRecord } from '@waggle/hive-mind-shim-core/internal';
import { scratchHome } from '@waggle/hive-mind-testing';
import fc from 'fast-check';
import * as toml from 'smol-toml';
import * as yaml from 'yaml';
import { allTools } from '../choose-tools.js';
import { runs } from './runs.support.js';

type Config = Record<string, unknown>;

interface Syntax {
  write(value: Config, indent: number | string): string;
  parse(text: string): Config;
  comment: string;
  /** Adds a top-level key by hand. */
  edit(text: string): string;
}

const json: Syntax = {
  write: (value, indent) => JSON.stringify(value, null, indent),
  parse: (text) => parseJson(text, 'json5'),
  comment: '// my remark',
  edit: (text) => text.replace('{', '{"later": 1,'),
};
const SYNTAXES: Record<string, Syntax> = {
  '.json': json,
  '.jsonc': json,
  '.yaml': {
    write: (value, indent) =>
      indent === 0
        ? JSON.stringify(value)
        : yaml.stringify(value, { version: '1.1', indent: indent === 4 ? 4 : 2, indentSeq: indent !== '\t' }),
    parse: (text) => yaml.parse(text, { version: '1.1' }) ?? {},
    comment: '# my remark',
    edit: (text) => (/^\{/m.test(text) ? json.edit(text) : `later: 1\n${text}`),
  },
  '.toml': {
    write: (value) => toml.stringify(value),
    parse: toml.parse,
    comment: '# my remark',
    edit: (text) => `later = 1\n${text}`,
  },
};

const key = fc.constantFrom('theme', 'größe', '設定', 'a.b', 'with space', 'off', 'command');
const leaf = fc.oneof(
  fc.integer(),
  fc.boolean(),
  fc.string(),
  fc.constantFrom('// no comment', '# nor this', 'two\nlines\n', '😀'),
);
const mapping = <T>(value: fc.Arbitrary<T>) =>
  fc.dictionary(key, value, { maxKeys: 3, noNullPrototype: true });
const layout = fc.record({
  settings: mapping(fc.oneof(leaf, fc.array(leaf, { maxLength: 3 }), mapping(leaf))),
  /** How many hooks the user has under each of our events, if the file has any. */
  hooks: fc.constantFrom(undefined, 0, 1, 2),
  server: fc.boolean(),
  indent: fc.constantFrom<number | string>(0, 2, 4, '\t'),
  eol: fc.constantFrom('\n', '\r\n'),
  bom: fc.constantFrom('', '\uFEFF'),
  end: fc.constantFrom('', '\n', '\n\n'),
  comments: fc.boolean(),
  empty: fc.oneof({ arbitrary: fc.constant(false), weight: 7 }, fc.constant(true)),
});
type Layout = typeof layout extends fc.Arbitrary<infer T> ? T : never;

function configText({ adapter, name }: HookTool, syntax: Syntax, form: Layout) {
  const mine = Array(form.hooks ?? 0).fill({ command: 'echo mine' });
  const events = Object.values(adapter.eventName).flatMap((event) => (event ? [[event, mine]] : []));
  const value = {
    ...form.settings,
    ...(form.hooks !== undefined && name !== 'openclaw' && { hooks: Object.fromEntries(events) }),
    ...(form.server && { [syntax === json ? 'mcpServers' : 'mcp_servers']: { mine: { command: 'mine' } } }),
  };
  const body = form.empty ? '' : syntax.write(value, form.indent);
  const text = form.comments ? `${syntax.comment}\n${body}\n${syntax.comment}` : body;
  return form.bom + (text + form.end).replaceAll('\n', form.eol);
}

/** Whether every value of `before` is in `after`, in its place. */
function holds(after: unknown, before: unknown): boolean {
  if (!isRecord(before) && !Array.isArray(before)) return after === before;
  return after instanceof Object || isRecord(after)
    ? Object.entries(before).every(([name, value]) => holds((after as Config)[name], value))
    : false;
}

it.each(allTools())(
  '$name: install only adds, and uninstall gives back the bytes or keeps the edit',
  async (tool) => {
    const box = scratchHome();
    const machine = machineOf(box.env);
    const options = { mcp: true, cliBundle: box.write('../cli.cjs', '') };
    const plan = () => installTool(tool, machine, { ...options, dryRun: true });
    const files: { path: string; syntax: Syntax; takesComments: boolean }[] = [];
    for (const { path } of (await plan()).files) {
      const syntax = SYNTAXES[extname(path)];
      if (!syntax || /hive-mind|allowlist/.test(path.slice(box.home.length))) continue;
      box.write(path, `${syntax.comment}\n${syntax.write({ a: 1 }, 2)}`);
      files.push({ path, syntax, takesComments: await plan().then(Boolean, () => false) });
      rmSync(path);
    }
    expect(files).not.toEqual([]);

    const property = fc.asyncProperty(
      layout,
      fc.constantFrom('none', 'edit', 'edit and reinstall'),
      async (form, between) => {
        const written = files.map(({ path, syntax, takesComments }) => {
          // Comments with no value after them are not JSON5, which OpenClaw reads.
          const comments = form.comments && takesComments && !(form.empty && tool.name === 'openclaw');
          const text = configText(tool, syntax, { ...form, comments });
          const parse = (given: string) =>
            JSON.parse(JSON.stringify(syntax.parse(given.replace(/^\uFEFF/, ''))));
          return { path: box.write(path, text), text, syntax, parse };
        });
        await installTool(tool, machine, options);
        for (const { path, text, syntax, parse } of written) {
          const installed = box.read(path);
          expect(installed).toContain('hive-mind');
          expect(holds(parse(installed), parse(text))).toBe(true);
          if (between !== 'none') box.write(path, form.bom + syntax.edit(installed.slice(form.bom.length)));
        }
        if (between === 'edit and reinstall') await installTool(tool, machine, options);
        await uninstallTool(tool, machine);
        for (const { path, text, syntax, parse } of written) {
          const left = existsSync(path) ? box.read(path) : '';
          if (between === 'none') expect(left).toBe(text);
          // A host that requires a version needs it for the user's own entries too.
          const { version, ...value } = parse(left);
          expect(value).toEqual({ ...parse(text), ...(between !== 'none' && { later: 1 }) });
          expect(left.split(syntax.comment)).toHaveLength(text.split(syntax.comment).length);
        }
      },
    );
    await fc.assert(property, { ...runs(3, 50), endOnFailure: true });
  },
);
