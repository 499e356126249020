import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { FORMAT_VERSION, loadSettings } from '@waggle/hive-mind-store';
import { upTo } from './scale.js';
import { newUser } from './user.support.js';

describe.each(upTo(FORMAT_VERSION).map((i) => i + 1))('what format %i left on disk', (format) => {
  const folder = fileURLToPath(new URL(`../fixtures/format-${format}`, import.meta.url).href);
  const stored = (name: string) => readFileSync(join(folder, name));
  const exported = stored('export.jsonl')
    .toString()
    .trim()
    .split('\n')
    .map((line) => ({ ...JSON.parse(line), format: FORMAT_VERSION }));

  it('opens whole as a database, with its index and its tombstone', async () => {
    const { box, database, frames, ok } = newUser();
    box.write(database, stored('memory.db'));
    await ok('import', box.write('again.jsonl', '{"uid":"forgotten","content":"Back again."}'));
    expect(await frames()).toMatchObject(exported);
    expect(await ok('search', 'walrus', '--all-projects')).toContain('We chose the walrus queue.');
  });

  it('imports whole as an export', async () => {
    const { frames, ok } = newUser();
    await ok('import', join(folder, 'export.jsonl'));
    expect(await frames()).toMatchObject(exported.map(({ id, ...frame }) => frame));
  });

  it('is read whole as settings', () => {
    expect(loadSettings(folder)).toMatchObject({
      ...JSON.parse(stored('config.json').toString()),
      problems: [],
    });
  });

  it('is upgraded as an install, with its commands and choices kept, and uninstalled', async () => {
    const { box, ok } = newUser();
    for (const name of readdirSync(join(folder, 'claude')))
      box.write(`.claude/${name}`, stored(`claude/${name}`).toString().replaceAll('{home}', box.home));
    const before = box.read('.claude/settings.json');
    await ok('install', 'claude-code');
    expect(box.read('.claude/settings.json')).toBe(before);
    await ok('uninstall');
    expect(box.snapshot('.claude')).toEqual({ 'settings.json': '{ "theme": "dusk" }\n' });
  });
});
