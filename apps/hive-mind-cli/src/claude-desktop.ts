import { join } from 'node:path';
import { hostPaths, jsonMcpHost, type Machine, type ToolPaths } from '@waggle/hive-mind-hooks-core';
import { serverOnlyTool } from '@waggle/hive-mind-hooks-core/internal';
import { listFolder } from '@waggle/hive-mind-shim-core/internal';

function appData({ env, home, platform }: Machine): string {
  if (platform === 'darwin') return join(home, 'Library', 'Application Support');
  if (platform !== 'win32') return env.XDG_CONFIG_HOME || join(home, '.config');
  // The MSIX build reads a private copy of the roaming folder, and never the real one.
  const packages = join(env.LOCALAPPDATA || join(home, 'AppData', 'Local'), 'Packages');
  const packaged = listFolder(packages).find((name) => name.startsWith('Claude_'));
  return packaged
    ? join(packages, packaged, 'LocalCache', 'Roaming')
    : env.APPDATA || join(home, 'AppData', 'Roaming');
}

const paths = (machine: Machine): ToolPaths =>
  hostPaths({ ...machine, home: appData(machine) }, { folder: 'Claude', file: 'claude_desktop_config.json' });

export const claudeDesktopTool = serverOnlyTool({
  name: 'claude-desktop',
  displayName: 'Claude Desktop',
  paths,
  mcp: { ...jsonMcpHost((machine) => paths(machine).configPath), projectless: true },
  manualSteps: () => [
    'Quit Claude Desktop and start it again. It has no hooks, so it saves and recalls only on request.',
  ],
});
