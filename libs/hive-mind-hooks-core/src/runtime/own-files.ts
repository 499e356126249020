// The files in which a host keeps rules and memory by itself. They are only ever read.
import { statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fromHome, listFolder, readTextFile } from '@waggle/hive-mind-shim-core/internal';
import { homeFolder } from '@waggle/hive-mind-store/internal';
import type { EventAdapter } from './event-adapter.js';
import type { HookContext } from './hook-context.js';

/** Paths, which need not exist. Those of the user hold for every project. */
export interface OwnFiles {
  /** What the host loads into every session. */
  rules: { user: string[]; project: string[] };
  /** What it has remembered by itself. A function, since a hook never asks. */
  memory?(): { user: string[]; project: string[] };
}

/** Codex loads no more of a file. */
const LOADED_CHARS = 32_000;
const MAX_BYTES = 1_000_000;

/** The text of a plain file of a sane size, or ''. A pipe would stall the hook. */
export function readOwnFile(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= MAX_BYTES ? (readTextFile(path) ?? '') : '';
  } catch {
    return '';
  }
}

/** A folder in the user's home, unless a variable's value `moved` it. */
export const hostFolder = (env: NodeJS.ProcessEnv, folder: string, moved?: string): string =>
  moved ? resolve(fromHome(moved, () => homeFolder(env))) : join(homeFolder(env), folder);

/** The paths that these names have in a folder. A name such as `rules/*.md` gives those that are there. */
export function filesIn(folder: string | undefined, ...names: string[]): string[] {
  if (folder === undefined) return [];
  return names.flatMap((name) => {
    const [within = '', ending] = name.split('*');
    if (ending === undefined) return join(folder, name);
    try {
      return listFolder(join(folder, within))
        .filter((one) => one.endsWith(ending))
        .sort()
        .map((one) => join(folder, within, one));
    } catch {
      return [];
    }
  });
}

/** For a host that loads only the first of several files. */
export const firstThere = (paths: readonly string[]): string[] =>
  [paths.find((path) => readOwnFile(path) !== '') ?? []].flat();

/** These files, and those that a line such as `@AGENTS.md` in them names. */
export const withImports = (paths: readonly string[]): string[] =>
  paths.flatMap((path) => [
    path,
    ...readOwnFile(path)
      .split('\n')
      .map((line) => line.trim())
      .filter((line) => line.startsWith('@') && line.endsWith('.md'))
      .map((line) => resolve(dirname(path), line.slice(1))),
  ]);

/** The name under which some hosts keep a project's files. */
export const slugOf = (root: string): string => root.replace(/[^a-zA-Z0-9]/g, '-');

/** Front matter can tie a file to certain paths, or leave it to the model to ask for. */
function isAlwaysLoaded(text: string): boolean {
  const head = text.startsWith('---') ? (text.split('\n---')[0] ?? '') : '';
  return (
    head === '' ||
    /alwaysApply: *true|applyTo: *["']?\*\*["']?\s*$/m.test(head) ||
    !/^(?:paths|globs|applyTo|alwaysApply|trigger):/m.test(head)
  );
}

/** All the rules that the host gives its model by itself. */
export function loadedRules(adapter: EventAdapter, { project, env, report }: HookContext): string {
  try {
    const { user = [], project: own = [] } = adapter.ownFiles?.(project.root, env).rules ?? {};
    return [...user, ...own]
      .map((path) => readOwnFile(path).slice(0, LOADED_CHARS))
      .filter((text) => text !== '' && isAlwaysLoaded(text))
      .join('\n');
  } catch (error) {
    report(error);
    return '';
  }
}
