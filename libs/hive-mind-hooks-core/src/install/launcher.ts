import { realpathSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { unlessMissing } from '@waggle/hive-mind-shim-core/internal';
import { findOnPath } from './find-on-path.js';
import { shellQuote } from './hook-command.js';
import type { Machine } from './tool.js';

export interface Launch {
  script: string;
  /** Put after the caller's own arguments. */
  args: readonly string[];
}

/** With this as its only argument, a launcher prints the Node that it would use. */
export const WHICH_NODE = '--which-node';

/**
 * A hook's life is too short to repay Node's usual preparations. Every supported Node must know each of these, since
 * the launcher may come to use another one than install tried.
 */
export const QUICK_FLAGS = [
  // No garbage collection.
  '--min-semi-space-size=4',
  // No new seed for hash tables.
  '--no-rehash-snapshot',
  // No second mapping of V8's builtins.
  '--no-short-builtin-calls',
  // No machine code, which would come too late and which the exit would wait for, but for patterns that run often.
  '--no-sparkplug',
  '--no-maglev',
  '--no-opt',
  '--no-regexp-peephole-optimization',
  '--regexp-tier-up-ticks=20',
  // No walk over the folders of the script's path.
  '--preserve-symlinks-main',
];

/** Node refuses an option that it lacks. So they go only to one that is older than this file, which a tried Node has dated. */
export const QUICK_STAMP = 'quick.stamp';

const USUAL_NODES = [
  '"$HOME"/.volta/bin/node',
  '"$HOME"/.nvm/versions/node/v[2-9][0-9]*/bin/node',
  '"$HOME"/.local/share/fnm/node-versions/v[2-9][0-9]*/installation/bin/node',
  '"$HOME"/.local/share/mise/installs/node/[2-9][0-9]*/bin/node',
  '/opt/homebrew/bin/node',
  '/usr/local/bin/node',
  '/usr/bin/node',
];

/** Shell words for this Node, the links that lead to it and outlive an upgrade, and its sibling versions. */
function pinnedNodes(machine: Machine): string[] {
  const node = process.execPath;
  const links = [process.argv0, ...findOnPath('node', machine)].filter(
    (path) => isAbsolute(path) && unlessMissing(() => realpathSync(path)) === node,
  );
  const [, versions, rest] = /^(.*\/)v?\d[^/]*(\/(?:installation\/)?bin\/node)$/.exec(node) ?? [];
  const words = [...new Set([node, ...links])].map(shellQuote);
  if (!versions || !rest) return words;
  // Version managers keep old releases around too, so those from 20 on come first.
  return [
    ...words,
    ...['v[2-9][0-9].*', '[2-9][0-9].*', '[0-9]*'].map((glob) => shellQuote(versions) + glob + rest),
  ];
}

export function posixLauncher({ script, args }: Launch, machine: Machine): string {
  return `#!/bin/sh
# Written by \`hive-mind install\`. It finds a Node without needing one on the PATH.
script=${shellQuote(script)}
find_node() {
  for node in "$@"; do [ -f "$node" ] && [ -x "$node" ] && return; done
  return 1
}
find_node ${shellQuote(process.execPath)} ||
  find_node ${pinnedNodes(machine).join(' ')} "$(command -v node)" \\
    ${USUAL_NODES.join(' ')} ||
  exit 0
[ "$1" = ${WHICH_NODE} ] && printf '%s\\n' "$node" && exit 0
[ -f "$script" ] || exit 0
# The host's Node options are not ours, and extra certificates triple the time that Node takes to start.
[ -n "$NODE_EXTRA_CA_CERTS" ] && export HIVE_MIND_CA_CERTS="$NODE_EXTRA_CA_CERTS"
unset NODE_OPTIONS NODE_EXTRA_CA_CERTS NODE_DEBUG NODE_V8_COVERAGE NODE_PENDING_DEPRECATION
export HIVE_MIND_DATA_DIR=${shellQuote(machine.dataDir)}
set -- "$script" "$@" ${args.map(shellQuote).join(' ')}
stamp="\${script%/*}/${QUICK_STAMP}"
[ -f "$stamp" ] && [ "$node" -ot "$stamp" ] && set -- ${QUICK_FLAGS.join(' ')} "$@"
# Starting V8's other worker threads would cost a millisecond.
exec "$node" --v8-pool-size=1 "$@"
`;
}

/** Whether a launcher is of the first release for Windows, whose `chcp` has the hook's stdin. */
export const drainsInput = (launcher: string): boolean => launcher.includes('chcp 65001 >nul\r');

export function windowsLauncher({ script, args }: Launch, machine: Machine, node = process.execPath): string {
  const literal = (value: string): string => value.replaceAll('%', '%%');
  const text = (value: string): string =>
    value.startsWith(`${machine.home}\\`)
      ? `%profile%${literal(value.slice(machine.home.length))}`
      : literal(value);
  return [
    '@echo off',
    'setlocal DisableDelayedExpansion',
    // cmd.exe would look for `chcp` in the working folder first, which can be a stranger's repository.
    'set NoDefaultCurrentDirectoryInExePath=1',
    // The rest of the file is read in the console's code page, and paths can hold any letter.
    // Left on the hook's stdin, `chcp` would drain the payload.
    'chcp 65001 >nul <nul',
    // Without a console there is no code page to set, but a variable still holds any name of a home folder.
    `set "profile=${literal(machine.home)}"`,
    'if not exist "%profile%" set "profile=%USERPROFILE%"',
    `set "node=${text(node)}"`,
    'if not exist "%node%" for %%n in (node.exe) do set "node=%%~$PATH:n"',
    'if not exist "%node%" set "node=%ProgramFiles%\\nodejs\\node.exe"',
    'if not exist "%node%" exit /b 0',
    `if "%~1"=="${WHICH_NODE}" (echo "%node%"& exit /b 0)`,
    'set "HIVE_MIND_CA_CERTS=%NODE_EXTRA_CA_CERTS%"',
    'set NODE_OPTIONS=',
    'set NODE_EXTRA_CA_CERTS=',
    `set "HIVE_MIND_DATA_DIR=${text(machine.dataDir)}"`,
    ['"%node%"', `"${text(script)}"`, '%*', ...args.map((arg) => `"${text(arg)}"`)].join(' '),
    'exit /b 0',
    '',
  ].join('\r\n');
}
