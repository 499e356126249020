import { pickValue } from '@waggle/hive-mind-hooks-core';
import { describeParity } from '@waggle/hive-mind-testing';
import JSON5 from 'json5';
import { openclawTool } from './index.js';

const parse = (text: string): object => JSON5.parse(text || '{}');

const tidy = `// Mine
{
  gateway: { mode: 'local' }, /* größe 設定 */
  plugins: {
    allow: ['mine'],
    entries: {
      mine: { enabled: true },
    },
  },
}
`;

describeParity({
  tool: openclawTool,
  bin: new URL('../dist/bin.cjs', import.meta.url),
  configPath: '.openclaw/openclaw.json',
  homeVariable: 'OPENCLAW_STATE_DIR',
  hasNoProjects: true,
  configs: {
    livedIn: [tidy, `\uFEFF${tidy.replaceAll('\n', '\r\n')}`, '{"gateway":{"mode":"local"}}'],
    broken: ['[]', '{gateway:', '{plugins:"none"}'],
    parse,
    laterEdit(text) {
      const config = parse(text);
      const entries = { ...(pickValue(config, 'plugins.entries') as object), later: { enabled: false } };
      return JSON5.stringify(
        { ...config, plugins: { ...(pickValue(config, 'plugins') as object), entries } },
        null,
        2,
      );
    },
    rewrite: (text) => JSON.stringify(parse(text), null, 2),
  },
});
