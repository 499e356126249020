import { addCommand, output, UsageError, warn } from '@waggle/hive-mind-hooks-core/internal';
import type { Settings, SettingSpec } from '@waggle/hive-mind-store';
import { changeSetting, nearestKey, SETTINGS, settingsAt } from '@waggle/hive-mind-store/internal';
import type { Command } from 'commander';
import { table } from '../format.js';
import { here } from '../place.js';
import { allSpecs, unknownToolSettings } from '../settings.js';

type Flags = { json?: boolean };

function specNamed(key: string): SettingSpec {
  const spec = allSpecs().get(key);
  if (!spec)
    throw new UsageError(
      `There is no setting "${key}"; the nearest is ${nearestKey(key, [...allSpecs().keys()])}. The settings are: ${[...allSpecs().keys()].join(', ')}.`,
    );
  return spec;
}

const inForce = (settings: Settings, key: string): unknown =>
  key in SETTINGS && key !== 'learningTool'
    ? settings[key as keyof typeof SETTINGS]
    : settings.read(key, specNamed(key));

function shownValue(settings: Settings, key: string): unknown {
  const spec = specNamed(key);
  const value = inForce(settings, key);
  return spec.secret && value ? '(hidden)' : value;
}

function withSettings(show: (settings: Settings) => void): void {
  const settings = settingsAt(here());
  show(settings);
  new Set([...settings.problems, ...unknownToolSettings(here().dataDir, settings)]).forEach(warn);
}

function change(key: string, value: unknown, flags: Flags): void {
  changeSetting(here().dataDir, key, value);
  withSettings((settings) => {
    const shown = shownValue(settings, key);
    output(flags, { [key]: shown }, () => [`${key} = ${shown}`]);
    if (value !== undefined && String(inForce(settings, key)) !== String(value)) {
      warn(`It is saved, but here ${settings.sources[key]} overrides it.`);
    }
  });
}

export function addConfig(program: Command): void {
  const config = program.command('config').description('read and change settings');
  addCommand(config, 'list', 'show every setting as it holds here, and where that comes from')
    .option('--sources', 'with --json, give each as { value, source }')
    .action((flags: Flags & { sources?: boolean }) =>
      withSettings((settings) => {
        const rows = [...allSpecs()].map(([key, { description }]) => {
          const value = shownValue(settings, key);
          return { key, value, source: settings.sources[key] ?? 'default', description };
        });
        const values = rows.map(({ key, value, source }) => [key, flags.sources ? { value, source } : value]);
        output(flags, Object.fromEntries(values), () =>
          table(
            rows.map(({ key, value, source, description }) => [
              key,
              String(value),
              source === 'default' ? description : `${description} (from ${source})`,
            ]),
          ),
        );
      }),
    );
  addCommand(config, 'get <key>', 'show one setting').action((key: string, flags: Flags) =>
    withSettings((settings) =>
      output(flags, shownValue(settings, key), () => [String(shownValue(settings, key))]),
    ),
  );
  addCommand(config, 'set <key> <value>', 'change a setting').action(
    (key: string, text: string, flags: Flags) => {
      const value = specNamed(key).parse(text);
      if (value === undefined)
        throw new UsageError(`${key} must be ${specNamed(key).expects}, not "${text}".`);
      change(key, value, flags);
    },
  );
  addCommand(config, 'unset <key>', 'put a setting back to its default').action(
    (key: string, flags: Flags) => {
      specNamed(key);
      change(key, undefined, flags);
    },
  );
}
