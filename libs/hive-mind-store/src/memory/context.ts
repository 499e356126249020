import {
  cleanText,
  type MemoryBridge,
  type MemoryHit,
  type RecallOptions,
  renderMemoryBlock,
} from '@waggle/hive-mind-shim-core';
import { revisionOf } from '../db/browse.js';
import type { Store } from '../db/store.js';
import { checkoutOf } from '../home/checkout.js';
import type { Settings } from '../home/settings/load.js';
import { isStatedIn } from '../learn/loaded.js';
import { type Caller, whyNoRecall } from './access.js';
import { leftOutHit } from './brief-notes.js';
import { recallFor } from './recall.js';

export interface ContextRequest extends Pick<
  RecallOptions,
  'checkout' | 'session' | 'handedOver' | 'failure'
> {
  brief?: boolean;
  /** It has been through `cleanText`. */
  prompt?: string;
  /** Frames that the model has already. */
  seen?: readonly number[];
  /** In mid-session: the frames that the model has, whole or in part, apart from this prompt's. */
  conversation?: readonly number[];
  /** Marks of the parts of frames that it has. */
  told?: readonly string[];
  /** What the session's prompts have been given so far. */
  spentChars?: number;
  /** Whether an earlier prompt of the session has been matched. */
  recalled?: boolean;
  /** The most frames to ask for. */
  limit?: number;
  /** Whether the session's brief left out rules or notes. */
  leftOut?: boolean;
  /** Gives the text of the rule files that the host loads by itself. */
  loaded?(): string;
}

export interface ModelContext {
  /** The block, or '' when the model would be given nothing. */
  text: string;
  chars: number;
  maxChars: number;
  hits: MemoryHit[];
  /** Why there is no text. */
  reason?: string;
  /** How many of the rules and notes for every session the brief has no room for. */
  leftOut?: number;
}

/** With less room than this, a block would be little but its head. */
const LEAST_ROOM = 600;

/** The part of a request that the settings let through. */
export function allowedOf(
  request: ContextRequest,
  settings: Settings,
): { brief: boolean; matches: boolean; leftOut: boolean } {
  const isOn = !whyNoRecall(settings);
  const mayAsk =
    isOn &&
    request.prompt !== undefined &&
    (settings.recall === 'every-prompt' || (settings.recall === 'first-prompt' && !request.recalled));
  const hasRoom =
    settings.maxSessionChars - (request.spentChars ?? 0) >=
    Math.min(LEAST_ROOM, settings.maxSessionChars || 1);
  // A rule that the brief left out is owed, whatever the session has spent.
  return {
    brief: isOn && request.brief === true,
    matches: mayAsk && hasRoom,
    leftOut: mayAsk && request.leftOut === true,
  };
}

/** The block, with a line that counts the rules and notes which do not fit in it. */
function fit(
  hits: readonly MemoryHit[],
  maxChars: number,
): ReturnType<typeof renderMemoryBlock> & { leftOut: number } {
  const lines = hits.filter(({ leftOut }) => !leftOut);
  const unread = hits.reduce((sum, { leftOut = 0 }) => sum + leftOut, 0);
  const missing = ({ shown }: { shown: MemoryHit[] }): number =>
    unread + lines.filter((hit) => hit.lasting && !shown.includes(hit)).length;
  let [block, leftOut] = [renderMemoryBlock(lines, maxChars), 0];
  // The count takes room too, and so can grow.
  for (let count = missing(block); count > leftOut; count = missing(block))
    [block, leftOut] = [renderMemoryBlock([leftOutHit(count), ...lines], maxChars), count];
  return { ...block, leftOut };
}

/** Gives the filter that takes out the notes which the host's own files have told the model. */
function unlessLoaded({ loaded }: ContextRequest): (hits: MemoryHit[]) => MemoryHit[] {
  let text: string | undefined;
  return (hits) =>
    hits.filter(
      ({ frame }) =>
        frame?.kind !== 'note' || !(text ??= loaded?.() ?? '') || !isStatedIn(text, frame.content),
    );
}

const idsOf = (hits: readonly MemoryHit[]): number[] => hits.flatMap(({ frame }) => frame?.id ?? []);

function whyNothing({ prompt }: ContextRequest, settings: Settings, matched: boolean): string {
  if (settings.maxInjectedChars === 0) return 'maxInjectedChars is 0';
  if (prompt === undefined) return 'this project has no memory to open with';
  if (matched) return 'no memory is related closely enough';
  return settings.maxSessionChars === 0 ? 'maxSessionChars is 0' : `the recall setting is ${settings.recall}`;
}

/** All that a model is given unasked. It needs no store, since a hook may have another bridge. */
export async function contextFor(
  ask: MemoryBridge['recallMemory'],
  {
    place: { project },
    settings,
    alsoFrom,
  }: Pick<Caller, 'settings' | 'alsoFrom'> & { place: Pick<Caller['place'], 'project'> },
  request: ContextRequest,
): Promise<ModelContext> {
  const { prompt, seen = [], limit, conversation, told, spentChars = 0 } = request;
  const maxChars = settings.maxInjectedChars;
  const room = Math.min(maxChars, settings.maxSessionChars - spentChars);
  const { brief, matches } = allowedOf(request, settings);
  const needed = unlessLoaded(request);
  const { checkout, session, handedOver, failure } = request;
  const options = { project, limit, alsoFrom, conversation, told, checkout, session };
  // A linked project answers prompts. Its rules and its sessions are its own.
  const wider = {
    alsoFrom:
      alsoFrom === 'all' || settings.linked.length === 0
        ? alsoFrom
        : [...(alsoFrom ?? []), ...settings.linked],
    fixesFrom: settings.fixesFromAllProjects ? ('all' as const) : undefined,
  };
  const opening = brief ? needed(await ask('', { ...options, handedOver, exclude: seen, maxChars })) : [];
  // Another bridge marks no hit, and its rules lead all the same.
  const leading = opening.filter(({ lasting, section }) => lasting === 'leading' || section === 'rules');
  const alone = fit(opening, maxChars);
  const isOwed = allowedOf({ ...request, leftOut: request.leftOut || alone.leftOut > 0 }, settings).leftOut;
  const exclude = [...seen, ...idsOf(alone.shown.filter((hit) => leading.includes(hit)))];
  const found =
    prompt && (matches || isOwed)
      ? needed(
          await ask(prompt, {
            ...options,
            ...wider,
            failure,
            exclude,
            maxChars: room,
            leftOut: isOwed || undefined,
          }),
        )
      : [];
  const [bearing, matching] = [
    found.filter(({ lasting }) => lasting),
    found.filter(({ lasting }) => matches && !lasting),
  ];
  const rest = (hits: MemoryHit[]): MemoryHit[] =>
    hits.filter(({ frame }) => !frame || !idsOf([...bearing, ...matching]).includes(frame.id));
  const all = [...new Set([...bearing, ...rest(leading), ...matching, ...rest(opening)])];
  const {
    text,
    shown: hits,
    leftOut,
  } = brief
    ? found.length > 0
      ? fit(all, maxChars)
      : alone
    : { ...renderMemoryBlock(all, bearing.length > 0 ? maxChars : room), leftOut: 0 };
  const reason = text ? undefined : (whyNoRecall(settings) ?? whyNothing(request, settings, matches));
  return { text, chars: text.length, maxChars, hits, reason, ...(leftOut > 0 && { leftOut }) };
}

// A server is asked again with every look at its health and every prompt that is tried.
const lastCounted = new WeakMap<Store, { state: string; brief: ModelContext }>();

/** Enough of the brief to tell which of the rules and notes it has room for. */
export async function notesInBrief(store: Store, caller: Caller): Promise<ModelContext> {
  const { place, settings, alsoFrom } = caller;
  const checkout = checkoutOf(place.cwd);
  // A session's lines grow or shrink with its age, and another clone's settings are not watched.
  const minute = Math.floor(Date.now() / 60_000);
  const state = JSON.stringify([
    revisionOf(store),
    minute,
    place,
    checkout,
    alsoFrom,
    settings.maxInjectedChars,
    whyNoRecall(settings),
  ]);
  const last = lastCounted.get(store);
  if (last?.state === state) return last.brief;
  const model: Caller = { ...caller, actor: 'model' };
  const ask: MemoryBridge['recallMemory'] = async (query, options) =>
    recallFor(store, model, query, { ...options, toCount: true });
  const brief = await contextFor(ask, model, { brief: true, checkout });
  lastCounted.set(store, { state, brief });
  return brief;
}

/** `contextFor` from an open store, and for a prompt as it was typed. By default the brief comes only without one. */
export async function modelContext(
  store: Store,
  caller: Caller,
  prompt = '',
  brief = prompt === '',
): Promise<ModelContext> {
  const model: Caller = { ...caller, actor: 'model' };
  const ask: MemoryBridge['recallMemory'] = async (query, options) => recallFor(store, model, query, options);
  const checkout = checkoutOf(caller.place.cwd);
  if (prompt === '' || brief)
    return contextFor(ask, model, { brief, checkout, prompt: prompt === '' ? undefined : cleanText(prompt) });
  const { leftOut = 0 } = await notesInBrief(store, caller);
  return contextFor(ask, model, { prompt: cleanText(prompt), checkout, leftOut: leftOut > 0 });
}
