import {
  type Check,
  isRecord,
  type Machine,
  parseJson,
  pickStringFromObject,
  readHostFile,
  settingsFindings,
} from '@waggle/hive-mind-hooks-core';
import { paths } from './paths.js';

const isEntry = (entry: unknown): boolean => pickStringFromObject(entry, 'command', 'prompt') !== undefined;

/** Any one of these makes Cursor drop the whole file, the user's own hooks too. */
export function diagnose(machine: Machine): Check[] {
  const { configPath } = paths(machine);
  const { version, hooks } = readHostFile(configPath, (text) => parseJson(text, 'jsonc'));
  const reasons = [
    typeof version !== 'number' && '"version" must be a number',
    ...Object.entries(isRecord(hooks) ? hooks : {}).flatMap(([event, entries]) => [
      !/^[a-z][A-Za-z]+$/.test(event) && `"${event}" is not one of its events`,
      !(Array.isArray(entries) && entries.every(isEntry)) &&
        `"${event}" is not a list of { "command": ... } entries`,
    ]),
  ];
  return settingsFindings(reasons.map((reason) => reason && `Cursor rejects ${configPath}: ${reason}`));
}
