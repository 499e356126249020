import { resolve } from 'node:path';
import { fromHome, hostPaths, type Machine, type ToolPaths } from '@waggle/hive-mind-hooks-core';

/** Droid's variable stands for the home folder, and `.factory` is inside it. */
export const paths = (machine: Machine): ToolPaths =>
  hostPaths(
    { ...machine, home: resolve(fromHome(machine.env.FACTORY_HOME_OVERRIDE || '~', () => machine.home)) },
    { folder: '.factory', file: 'hooks.json' },
  );
