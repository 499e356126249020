import { chmodSync, lstatSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readPointer } from '@waggle/hive-mind-hooks-core';
import { hooksOf } from '../installed-tool.js';
import { type ScratchHome, scratchHome } from '../scratch-home.js';
import { type ConfigSamples, eventsOf, hostFiles, installerOf, type ParitySubject } from './subject.js';

/** The second invariant: uninstall gives back the user's files exactly, losing no later edit. */
export function configSuite({ tool, bin, configPath }: ParitySubject, configs: ConfigSamples): void {
  const [tidy] = configs.livedIn;
  const commandEvents = configs.commandsUnder ? eventsOf(tool) : [];
  const { install, uninstall, pointerPath } = installerOf(tool);
  let box: ScratchHome;
  beforeEach(() => void (box = scratchHome()));

  it.each(configs.livedIn.map((text, i) => [i + 1, text]))(
    "keeps the user's hooks first, and gives back lived-in config %i byte for byte",
    async (_, text) => {
      box.write(configPath, text);
      const before = hostFiles(box);
      expect(await box.node(bin, ['install'], { cwd: box.root })).toMatchObject({ exit: 0, stderr: '' });
      const installed = box.read(configPath);
      await install(box);
      await install(box);

      expect(box.read(configPath)).toBe(installed);
      for (const [lifecycle, event] of commandEvents) {
        expect(configs.commandsUnder?.(installed, event)).toEqual([
          'echo mine',
          hooksOf(box, tool).command(lifecycle),
        ]);
      }
      const pointer = await readPointer(pointerPath(box));
      expect(pointer).toMatchObject({ created_by_us: false, config_path: join(box.home, configPath) });
      expect(readFileSync(pointer.settings_backup ?? '', 'utf8')).toBe(text);
      expect(statSync(pointer.settings_backup ?? '').mode & 0o777).toBe(0o600);

      expect(await box.node(bin, ['uninstall'])).toMatchObject({ exit: 0, stderr: '' });
      expect(hostFiles(box)).toEqual(before);
    },
  );

  it.each([
    ['a config', tidy, false],
    ['a config, and a reinstall', tidy, true],
    ['no config', undefined, false],
    ['no config, and a reinstall', undefined, true],
  ])('keeps a later edit, given %s', async (_, original, reinstall) => {
    if (original) box.write(configPath, original);
    await install(box);
    box.write(configPath, configs.laterEdit(box.read(configPath)));
    if (reinstall) await install(box);
    await uninstall(box);
    expect(configs.parse(box.read(configPath))).toEqual(configs.parse(configs.laterEdit(original ?? '')));
    expect(Object.keys(hostFiles(box))).toEqual([configPath]);
  });

  it('knows its entries after the host has rewritten the file and the pointer is lost', async () => {
    box.write(configPath, tidy);
    await install(box);
    box.write(configPath, configs.rewrite(box.read(configPath)));
    rmSync(pointerPath(box));
    await install(box);
    for (const [, event] of commandEvents)
      expect(configs.commandsUnder?.(box.read(configPath), event)).toHaveLength(2);
    await uninstall(box);
    expect(configs.parse(box.read(configPath))).toEqual(configs.parse(tidy));
  });

  it.each([...configs.broken, Buffer.from(`\uFEFF${tidy}`, 'utf16le')])(
    'refuses unusable config %#, names it and writes nothing',
    async (text) => {
      const path = box.write(configPath, text);
      const before = box.snapshot();
      expect(await box.node(bin, ['install'])).toMatchObject({
        exit: 1,
        stderr: expect.stringContaining(path),
      });
      expect(box.snapshot()).toEqual(before);
    },
  );

  it('edits a linked config through its link, and keeps its mode', async () => {
    const target = box.write('dotfiles/config', tidy);
    chmodSync(target, 0o640);
    box.folder(dirname(configPath));
    symlinkSync(target, join(box.home, configPath));
    const before = hostFiles(box);
    await install(box);
    expect(box.read(target)).not.toBe(tidy);
    expect(lstatSync(join(box.home, configPath)).isSymbolicLink()).toBe(true);
    await uninstall(box);
    expect(statSync(target).mode & 0o777).toBe(0o640);
    expect(hostFiles(box)).toEqual(before);
  });
}
