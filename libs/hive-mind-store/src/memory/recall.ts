import type { MemoryHit, RecallOptions } from '@waggle/hive-mind-shim-core';
import { originsIn, type Scope } from '../db/origins.js';
import type { Store } from '../db/store.js';
import { isResumption } from '../search/filler.js';
import { fixFor } from '../search/fixes.js';
import { matchesFor } from '../search/matches.js';
import { markOf } from '../search/passages.js';
import { type Caller, readable, scopeOf } from './access.js';
import { notesBearingOn, overruledIn } from './brief-notes.js';
import { workToResume } from './brief-sessions.js';
import { briefFor, type BriefOptions } from './brief.js';
import { forModel } from './for-model.js';
import { fixText } from './work-text.js';

/** Gives the scope of some projects, without those that the caller may not read. */
type Within = (alsoFrom: RecallOptions['alsoFrom']) => Scope;

function fixLines(
  store: Store,
  within: Within,
  query: string,
  { told = [], failure = false, alsoFrom, fixesFrom }: RecallOptions,
): MemoryHit[] {
  const fix = fixFor(store, within(fixesFrom ?? alsoFrom), query, failure);
  if (!fix) return [];
  const text = fixText(fix);
  const mark = markOf(text);
  return told.includes(mark)
    ? []
    : [
        {
          section: 'matches',
          frame: fix.frame,
          label: 'fix',
          text,
          reason: 'the same error was fixed',
          score: 0,
          told: [mark],
        },
      ];
}

function hitsFor(store: Store, within: Within, query: string, options: BriefOptions): MemoryHit[] {
  const { exclude = [], limit, conversation, told, maxChars, leftOut, checkout } = options;
  const [scope, cleared] = [within(options.alsoFrom), forModel(store)];
  if (query === '') return briefFor(store, scope, cleared, options).slice(0, limit);
  const fixes = fixLines(store, within, query, options);
  if (options.failure) return fixes;
  // Another project's sessions and rules are its own.
  const own = (): readonly number[] => originsIn(store, within(undefined));
  const resumed =
    options.session !== undefined && isResumption(query) ? workToResume(store, own(), cleared, options) : [];
  const bearing = leftOut ? notesBearingOn(store, own(), exclude, query, cleared) : [];
  const matches = matchesFor(store, query, {
    ...scope,
    exclude: [...exclude, ...[...bearing, ...resumed].flatMap(({ frame }) => frame?.id ?? [])],
    limit,
    conversation,
    told,
    maxChars,
    checkout,
    textOf: (frame) => cleared(frame).content,
  });
  return [
    ...bearing,
    ...fixes,
    ...resumed,
    ...matches.map((hit) => ({ ...hit, frame: hit.frame && cleared(hit.frame) })),
  ];
}

function recallIn(
  store: Store,
  narrow: (scope: Scope) => Scope,
  query: string,
  options: BriefOptions,
): MemoryHit[] {
  const { project, alsoFrom, fixesFrom } = options;
  const scope = narrow(scopeOf(project, alsoFrom));
  const isOverruled = overruledIn(store, scope);
  const isWide = Boolean(alsoFrom?.length || fixesFrom);
  const labelled = (hit: MemoryHit): MemoryHit => {
    const key = hit.frame?.project;
    return isWide && key && key !== project.key
      ? { ...hit, from: key.split(/[\\/]/).slice(-2).join('/') }
      : hit;
  };
  return hitsFor(
    store,
    (from) => (from === alsoFrom ? scope : narrow(scopeOf(project, from))),
    query,
    options,
  )
    .filter(({ frame }) => !frame || (frame.content !== '' && !isOverruled(frame)))
    .map(labelled);
}

/** What a model should be given: the brief for an empty query, else the matches that clear the floor. */
export const recall = (store: Store, query: string, options: RecallOptions): MemoryHit[] =>
  recallIn(store, (scope) => scope, query, options);

/** As `recall`, from the projects that the caller may read. */
export const recallFor = (store: Store, caller: Caller, query: string, options: BriefOptions): MemoryHit[] =>
  recallIn(store, (scope) => readable(store, caller, scope), query, options);
