import { installTool, machineOf, uninstallTool, verifyTool } from '@waggle/hive-mind-hooks-core';
import { type ScratchHome, scratchHome } from '@waggle/hive-mind-testing';
import JSON5 from 'json5';
import { openclawTool } from './index.js';

const bin = new URL('../dist/bin.cjs', import.meta.url);
const CONFIG = '.openclaw/openclaw.json';
const ENTRY = { 'hive-mind': { enabled: true, hooks: { allowConversationAccess: true } } };

let box: ScratchHome;
beforeEach(() => void (box = scratchHome()));
const read = (path = CONFIG) => JSON5.parse(box.read(path));
const install = (surface?: string, env = {}) =>
  installTool(openclawTool, machineOf({ ...box.env, ...env }), { choices: { surface } });
const uninstall = () => uninstallTool(openclawTool, machineOf(box.env));

it.each([
  ['{}', {}],
  ['{plugins:{allow:[]}}', { allow: [] }],
  ['{plugins:{allow:["mine"]}}', { allow: ['mine', 'hive-mind'] }],
])('adds the plugin to %s without turning any other plugin on or off', async (text, allow) => {
  box.write(CONFIG, text);
  await install();
  expect(read()).toEqual({ plugins: { ...allow, entries: ENTRY } });
});

it.each([
  ['{}', { entries: { 'hive-mind': { enabled: true } } }],
  ['{hooks:{internal:{enabled:true}}}', { enabled: true }],
  [
    '{hooks:{internal:{enabled:true,entries:{mine:{}}}}}',
    { enabled: true, entries: { mine: {}, 'hive-mind': { enabled: true } } },
  ],
])('adds the directory hook to %s without turning any other hook on or off', async (text, internal) => {
  box.write(CONFIG, text);
  await install('hook');
  expect(read()).toEqual({ hooks: { internal } });
  await uninstall();
  expect(box.snapshot('.openclaw')).toEqual({ 'openclaw.json': text });
});

it('edits the included files that hold the plugins, puts nothing beside an $include, and gives them back', async () => {
  const root = box.write(CONFIG, "{ $include: ['./parts/plugins.json5', './parts/gateway.json5'] }");
  box.write('.openclaw/parts/gateway.json5', "{ gateway: { mode: 'local' } }");
  box.write(
    '.openclaw/parts/plugins.json5',
    "{ plugins: { allow: ['mine'], entries: { $include: './entries.json5' } } }",
  );
  box.write('.openclaw/parts/entries.json5', '{ mine: {} } // mine');
  const [before, rootText] = [box.snapshot('.openclaw'), box.read(root)];
  await install();
  expect(box.read(root)).toBe(rootText);
  expect(read('.openclaw/parts/entries.json5')).toEqual({ mine: {}, ...ENTRY });
  expect(read('.openclaw/parts/plugins.json5')).toEqual({
    plugins: { allow: ['mine', 'hive-mind'], entries: { $include: './entries.json5' } },
  });
  await uninstall();
  expect(box.snapshot('.openclaw')).toEqual(before);
});

it.each([
  ['an include that is missing', { [CONFIG]: "{ $include: './gone.json' }" }, {}, 'it is missing'],
  ['an include of itself', { [CONFIG]: "{ $include: './openclaw.json' }" }, {}, 'in a circle'],
  [
    'an include from elsewhere',
    { [CONFIG]: "{ plugins: { $include: '../p.json' } }", 'p.json': '{}' },
    {},
    'outside',
  ],
  ['a managed config', { [CONFIG]: '{}' }, { OPENCLAW_CONFIG_READONLY: '1' }, 'managed elsewhere'],
  [
    "someone else's plugin of our name",
    { '.openclaw/extensions/hive-mind/index.js': '// mine' },
    {},
    'did not write',
  ],
])('refuses %s and writes nothing', async (_, files, env, cause) => {
  for (const [path, text] of Object.entries(files)) box.write(path, text);
  const before = box.snapshot();
  await expect(install(undefined, env)).rejects.toThrow(cause);
  expect(box.snapshot()).toEqual(before);
});

it('swaps one surface for the other, remembers the choice, verifies it, and leaves nothing of either', async () => {
  const text = '{ plugins: { enabled: false } } // mine\n';
  box.write(CONFIG, text);
  await install();
  expect((await verifyTool(openclawTool, machineOf(box.env))).checks).toContainEqual(
    expect.objectContaining({ level: 'fail', detail: expect.stringContaining('--surface hook') }),
  );
  expect((await box.node(bin, ['install', '--surface', 'hook'])).stdout).toContain('openclaw.projects');
  await install();
  expect(read().plugins).toEqual({ enabled: false });
  expect(Object.keys(box.snapshot('.openclaw')).filter((path) => path.includes('/'))).toEqual(
    ['HOOK.md', 'handler.js', 'package.json'].map((name) => `hooks/hive-mind/${name}`),
  );
  expect(await verifyTool(openclawTool, machineOf(box.env))).toMatchObject({ ok: true });
  expect(await box.node(bin, ['install', '--surface', 'other'])).toMatchObject({ exit: 2 });
  await uninstall();
  expect(box.snapshot('.openclaw')).toEqual({ 'openclaw.json': text });
});
