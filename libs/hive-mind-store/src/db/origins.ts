import type { Project } from '@waggle/hive-mind-shim-core';
import { currentKey, isSameKey, lastName } from '../home/project-key.js';
import { identifyProject } from '../home/project.js';
import type { Store } from './store.js';

export const GLOBAL_ORIGIN = 0;

/** A clone or folder on this machine, or, without a root, a project that is known from elsewhere. */
export interface Origin {
  id: number;
  /** Null for the global notes. */
  project: string | null;
  root: string | null;
  fingerprint: string | null;
  repository: number;
  synced_as: string | null;
  frames: number;
}

/** The row of this very clone or folder, even if it has moved or changed its remote since. */
function findOwn({ db }: Store, { key, root, fingerprint, repository }: Project): Origin | undefined {
  if (root === undefined) return db.get('SELECT * FROM origins WHERE project = ? AND root IS NULL', key);
  const near = db.all<Origin>(
    'SELECT * FROM origins WHERE fingerprint = ? OR root = ?',
    fingerprint ?? null,
    root,
  );
  return (
    near.find((origin) => origin.fingerprint === fingerprint) ??
    near.find((origin) => origin.project === key) ??
    // A folder that became a repository. Another repository cloned to an old one's path is not the same.
    near.find((origin) => !origin.repository || (!fingerprint && repository))
  );
}

/** The origin for new frames of a project, brought up to date. Call it inside a transaction. */
export function claimOrigin(store: Store, project: Project | null): number {
  if (!project) return GLOBAL_ORIGIN;
  const { db } = store;
  const { key, root = null, fingerprint = null } = project;
  const values = [key, root, fingerprint, Number(project.repository ?? false)];
  const unchanged = db.get<{ id: number }>(
    'SELECT id FROM origins WHERE project = ? AND root IS ? AND fingerprint IS ?',
    key,
    root,
    fingerprint,
  );
  if (unchanged) return unchanged.id;
  const own = findOwn(store, project);
  if (!own) {
    return db.run(
      'INSERT INTO origins (project, root, fingerprint, repository) VALUES (?, ?, ?, ?)',
      ...values,
    ).lastInsertRowid;
  }
  // A key that is a path named this clone alone, so what was imported under it comes along.
  if (own.project === own.root) db.run('UPDATE origins SET project = ? WHERE project = ?', key, own.project);
  db.run(
    'UPDATE origins SET project = ?, root = ?, fingerprint = ?, repository = ? WHERE id = ?',
    ...values,
    own.id,
  );
  return own.id;
}

/** The key that a row should have by now. A clone that is still there speaks for itself. */
function keyDue({ root, fingerprint }: Origin, stored: string): string {
  const key = currentKey(stored);
  const clone = key !== stored && root !== null ? identifyProject(root) : undefined;
  return clone?.repository && clone.fingerprint === fingerprint ? clone.key : key;
}

/**
 * Brings this machine's clones, and its imports, under the keys that their remotes have today. What sync has brought
 * is left to the machine that made it, which may still go by the old key. `originRows` finds it meanwhile.
 */
export function followAliases({ db, isReadOnly }: Store): void {
  if (isReadOnly) return;
  for (const origin of db.all<Origin>('SELECT * FROM origins WHERE root IS NOT NULL OR NOT repository')) {
    const key = origin.project && keyDue(origin, origin.project);
    if (key !== origin.project) db.run('UPDATE origins SET project = ? WHERE id = ?', key, origin.id);
  }
}

/** Records a move or a new remote without waiting for the next save. */
export function followProject(store: Store, project: Project): void {
  if (store.isReadOnly) return;
  const own = findOwn(store, project);
  if (own && own.project !== project.key) store.db.transaction(() => claimOrigin(store, project));
}

/** A project's name and path can themselves be what the user wants gone. */
export const dropEmptyOrigins = ({ db }: Store): void =>
  void db.run('DELETE FROM origins WHERE frames = 0 AND id <> ?', GLOBAL_ORIGIN);

export interface Scope {
  /** A project, every project, or null for none. */
  project: Project | 'all' | null;
  /** Keys of further projects. */
  alsoFrom?: readonly string[];
  /** Global notes count unless this is false. */
  global?: boolean;
}

/** A scope whose origins have been looked up, and perhaps narrowed since. */
export type Resolved<Wanted extends Scope = Scope> = Wanted & { origins: readonly number[] };

/** The rows that a scope covers. It writes nothing, so it works on a locked store. */
export function originRows(store: Store, { project, alsoFrom = [], global = true }: Scope): Origin[] {
  const own = project && project !== 'all' ? findOwn(store, project) : undefined;
  const keys = [...alsoFrom];
  if (project && project !== 'all') keys.push(project.key);
  if (own?.project && own.project === own.root) keys.push(own.project);
  const namesakes = store.db.all<Origin>(
    `SELECT * FROM origins WHERE iif(project IS NULL, ?, ? OR id = ? OR EXISTS
       (SELECT 1 FROM json_each(?) WHERE substr(project, -length(value)) = value OR value = ''))`,
    Number(global),
    Number(project === 'all'),
    own?.id ?? null,
    JSON.stringify(keys.map(lastName)),
  );
  if (project === 'all') return namesakes;
  // SQL can compare last names only. Whether two spellings are one remote takes git's and ssh's files.
  return namesakes.filter(
    ({ id, project: stored }) =>
      stored === null || id === own?.id || keys.some((key) => isSameKey(key, stored)),
  );
}

export const originsIn = (store: Store, scope: Scope | Resolved): readonly number[] =>
  'origins' in scope ? scope.origins : originRows(store, scope).map(({ id }) => id);

export function listProjects({ db }: Store): { key: string; root: string | null; frames: number }[] {
  return db.all(
    `SELECT project AS key, max(root) AS root, sum(frames) AS frames FROM origins
     WHERE project IS NOT NULL GROUP BY project HAVING sum(frames) > 0 ORDER BY project`,
  );
}
