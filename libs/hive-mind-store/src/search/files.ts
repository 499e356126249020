// What memory holds on one file.
import type { Frame } from '@waggle/hive-mind-shim-core';
import { queryTerms } from '@waggle/hive-mind-shim-core/internal';
import { originsIn, type Scope } from '../db/origins.js';
import { framesHolding } from '../db/postings.js';
import type { Store } from '../db/store.js';
import { framesOnFile } from '../db/work.js';

const MAX_NAMED = 3;
const READ_CHARS = 1200;
const CANDIDATES = { quick: 60, thorough: 5000 };

/** Either may be given from a deeper folder than the other. `path` has forward slashes. */
export function isSameFile(named: string, path: string): boolean {
  const [a, b] = [`/${named.replaceAll('\\', '/')}`, `/${path}`];
  return a.endsWith(b) || b.endsWith(a);
}

/** The turns that changed or name a file, and the notes on it, newest first. The path has forward slashes. */
export function framesAbout(
  store: Store,
  scope: Scope,
  path: string,
  depth: keyof typeof CANDIDATES,
): Frame[] {
  const name = path.slice(path.lastIndexOf('/') + 1);
  const terms = queryTerms(name);
  const ids =
    terms.length > 0 ? framesHolding(store.db, [terms], originsIn(store, scope), CANDIDATES[depth]) : [];
  const names = (text: string): boolean =>
    text.split(/[^\w./\\@-]+/).some((word) => isSameFile(word.replace(/^[@.]+[\\/]|^@|\.+$/g, ''), path));
  return (ids.length > 0 ? framesOnFile(store, ids, path, name, depth === 'quick') : []).filter(
    ({ content, files }) =>
      !content.includes(name) || names(content) || names((files ?? []).join(' ')) || name.includes(' '),
  );
}

/** The decisions and gotchas on the files that a prompt names, each with its file. */
export function notesOnFilesIn(store: Store, scope: Scope, prompt: string): [path: string, note: Frame][] {
  const paths = prompt.includes('.')
    ? (prompt.slice(0, READ_CHARS).match(/(?<![\w./:-])[\w./-]*\w\w\.[a-z][a-z\d]{0,5}\b(?![(/])/g) ?? [])
    : [];
  return [...new Set(paths.map((path) => path.replace(/^\.\//, '')))].slice(0, MAX_NAMED).flatMap((path) =>
    framesAbout(store, scope, path, 'quick')
      .filter(({ category }) => category === 'decision' || category === 'gotcha')
      .map((note): [string, Frame] => [path, note]),
  );
}
