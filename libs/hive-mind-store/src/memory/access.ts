// Who may read and save what. Every way into memory asks here.
import type { Project, Speaker } from '@waggle/hive-mind-shim-core';
import { type Origin, originRows, type Resolved, type Scope } from '../db/origins.js';
import type { Store } from '../db/store.js';
import type { Place } from '../home/place.js';
import { loadSettings, type Settings } from '../home/settings/load.js';

export interface Caller {
  place: Place;
  /** Those of its place. */
  settings: Settings;
  /** A person at a command or in the viewer reads and saves whatever the settings say. They bind models. */
  actor: 'person' | 'model';
  /** Keys of projects to draw on besides its own, or all of them. */
  alsoFrom?: readonly string[] | 'all';
}

const boundBy = (own: Settings, other: Settings): Settings => ({
  ...own,
  paused: own.paused || other.paused,
  unreadable: own.unreadable ?? other.unreadable,
  capture: own.capture && other.capture,
  captureCommands: own.captureCommands && other.captureCommands,
  learningExtraction: own.learningExtraction && other.learningExtraction,
  signalEmit: own.signalEmit && other.signalEmit,
  recall: other.recall === 'off' ? 'off' : own.recall,
  wasPausedAt: (time) => own.wasPausedAt(time) || other.wasPausedAt(time),
});

export const settingsAt = ({ dataDir, cwd, project, visiting = [] }: Place, env = process.env): Settings =>
  [{ cwd, project }, ...visiting].map((one) => loadSettings(dataDir, { env, ...one })).reduce(boundBy);

/** Why nothing goes in or out here, if that is so. */
export const whyClosed = ({ paused, unreadable }: Settings): string | undefined =>
  paused ? 'hive-mind is paused here' : unreadable;

/** Why no model is given anything here, if that is so. */
export const whyNoRecall = (settings: Settings): string | undefined =>
  whyClosed(settings) ?? (settings.recall === 'off' ? 'the recall setting is off' : undefined);

/** Whether words from that time, or from now, are kept. Hosts go on writing their transcripts during a pause. */
export const mayCapture = (settings: Settings, at?: string): boolean =>
  settings.capture && !whyClosed(settings) && !(at && settings.wasPausedAt(at));

/** False for those whose turns are neither kept nor given memory. */
export const isOwnTurn = (speaker: Speaker | undefined): boolean =>
  speaker !== 'subagent' && speaker !== 'stranger';

/** False also for the host's own prompts, though the model's answer to one is kept. */
export const isOwnPrompt = (speaker: Speaker | undefined): boolean =>
  isOwnTurn(speaker) && speaker !== 'host';

type Test = (settings: Settings) => unknown;

function settingsOf(dataDir: string, { project: key, root, fingerprint, repository }: Origin): Settings {
  const cwd = root ?? undefined;
  const project =
    key === null
      ? undefined
      : { key, root: cwd, fingerprint: fingerprint ?? undefined, repository: repository === 1 };
  return loadSettings(dataDir, { cwd, project });
}

/** The projects in which any clone's settings meet a test. Null stands for the global notes. */
export const projectsWhere = (dataDir: string, origins: readonly Origin[], test: Test): Set<string | null> =>
  new Set(origins.filter((origin) => test(settingsOf(dataDir, origin))).map(({ project }) => project));

/** Whether a project's settings meet a test, in any clone of it that the store knows. */
export function holdsIn(store: Store, project: Project | null, test: Test): boolean {
  const clones = originRows(store, { project, global: false });
  return (
    Boolean(
      test(
        loadSettings(store.dataDir, { env: process.env, cwd: project?.root, project: project ?? undefined }),
      ),
    ) || projectsWhere(store.dataDir, clones, test).size > 0
  );
}

/** A scope without what the caller may not read. That goes by the project that owns a frame, wherever the caller is. */
export function readable<Wanted extends Scope>(
  store: Store,
  caller: Caller,
  wanted: Wanted,
): Resolved<Wanted> {
  const { place, settings, actor } = caller;
  let origins = originRows(store, wanted);
  if (actor === 'model') {
    // The caller's own settings have been read, and speak for its clone and the global notes.
    const others = origins.filter(
      ({ project, root }) =>
        project !== null && (project !== place.project.key || (root !== null && root !== place.project.root)),
    );
    const closed = projectsWhere(store.dataDir, others, whyNoRecall);
    origins = whyNoRecall(settings)
      ? []
      : origins.filter((origin) => !others.includes(origin) || !closed.has(origin.project));
  }
  return { ...wanted, origins: origins.map(({ id }) => id) };
}

/** What a caller draws on unless it names a project. */
export const scopeOf = (project: Project, alsoFrom: Caller['alsoFrom']): Scope =>
  alsoFrom === 'all' ? { project: 'all' } : { project, alsoFrom };

/** Throws, with the cause, where a model asks and may be given nothing. */
export function assertMayRead({ actor, settings }: Caller): void {
  const why = actor === 'model' && whyNoRecall(settings);
  if (why) throw new Error(`${why}.`);
}

/** Throws, with the cause, unless a caller may save in a project. `capture` holds back turns, not notes on request. */
export function assertMaySave(
  store: Store,
  { actor, settings }: Caller,
  project: Project | null,
  isNote: boolean,
): void {
  if (actor === 'person') return;
  const why = (here: Settings): string | undefined =>
    whyClosed(here) ?? (isNote || mayCapture(here) ? undefined : 'the capture setting is off');
  const refusal = why(settings);
  if (refusal) throw new Error(`${refusal}.`);
  if (project && holdsIn(store, project, why))
    throw new Error('hive-mind saves nothing in that project now.');
}
