import { join } from 'node:path';
import {
  type Check,
  type Machine,
  parseJson,
  readHostFile,
  settingsFindings,
} from '@waggle/hive-mind-hooks-core';
import { pickValue, readJsonFile } from '@waggle/hive-mind-hooks-core/runtime';
import { paths } from './paths.js';

// One setting of the wrong type turns off every hook in the file, silently (2.1.358). These are the common ones.
const SETTING_TYPES = {
  cleanupPeriodDays: 'number',
  model: 'string',
  apiKeyHelper: 'string',
  outputStyle: 'string',
  includeCoAuthoredBy: 'boolean',
  disableAllHooks: 'boolean',
  env: 'object',
  permissions: 'object',
  statusLine: 'object',
  enabledPlugins: 'object',
};

function managedSettingsPath({ platform, systemRoot }: Machine): string {
  if (platform === 'win32') return 'C:\\Program Files\\ClaudeCode\\managed-settings.json';
  const folder = platform === 'darwin' ? 'Library/Application Support/ClaudeCode' : 'etc/claude-code';
  return join(systemRoot, folder, 'managed-settings.json');
}

export function diagnose(machine: Machine): Check[] {
  const read = (path: string): Record<string, unknown> =>
    readHostFile(path, (text) => parseJson(text, 'json'));
  const [userPath, managedPath] = [paths(machine).configPath, managedSettingsPath(machine)];
  const [user, managed] = [read(userPath), read(managedPath)];
  const { projectFolder } = machine;
  const ofProject = ['settings.local.json', 'settings.json'].flatMap((name) =>
    projectFolder ? join(projectFolder, '.claude', name) : [],
  );
  // A project's file that cannot be parsed turns off no hook of the user's.
  const switchIn = (path: string): unknown => pickValue(readJsonFile(path), 'disableAllHooks');
  const deciding = ofProject.find((path) => switchIn(path) !== undefined) ?? userPath;
  const mistyped = Object.entries(SETTING_TYPES).filter(
    ([key, type]) => user[key] !== undefined && (Array.isArray(user[key]) || typeof user[key] !== type),
  );
  return settingsFindings([
    ...[deciding, managedPath].map(
      (path) =>
        switchIn(path) === true &&
        `hooks are disabled by "disableAllHooks" in ${path}. Take that setting out`,
    ),
    managed.allowManagedHooksOnly === true &&
      `"allowManagedHooksOnly" in ${managedPath} drops user hooks; ask your administrator`,
    ...mistyped.map(
      ([key, type]) => `Claude Code rejects ${userPath}, hooks and all: "${key}" must be of type ${type}`,
    ),
  ]);
}
