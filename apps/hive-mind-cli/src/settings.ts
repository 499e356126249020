import { setting, type Settings, type SettingSpec } from '@waggle/hive-mind-store';
import { notASetting, readSettingsFile, SETTINGS, settingsPath } from '@waggle/hive-mind-store/internal';
import { allTools } from './choose-tools.js';

// The core's table can name no tool, so the choices are filled in here.
const learningTools = (): SettingSpec =>
  setting.choice(
    ['none', ...allTools().flatMap(({ name, headless }) => (headless ? name : []))],
    SETTINGS.learningTool.description,
  );

export const allSpecs = (): Map<string, SettingSpec> =>
  new Map(
    [
      SETTINGS,
      { learningTool: learningTools() },
      ...allTools().map(({ adapter }) => adapter.settings ?? {}),
    ].flatMap((specs) => Object.entries<SettingSpec>(specs)),
  );

/** Misspellings of the tools' own settings. A key of a tool that this command lacks is left alone. */
export function unknownToolSettings(dataDir: string, { unreadable }: Settings): string[] {
  if (unreadable) return [];
  const [path, known] = [settingsPath(dataDir), [...allSpecs().keys()]];
  const isOurs = (key: string): boolean =>
    allTools().some(({ name }) => key.toLowerCase().startsWith(`${name}.`));
  return Object.keys(readSettingsFile(path))
    .filter((key) => isOurs(key) && !known.includes(key))
    .map((key) => notASetting(key, path, known));
}
