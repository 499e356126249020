import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { MemoryHit } from '@waggle/hive-mind-shim-core';
import { DAY_MS, errorCode, makePrivateFolder, stableHash } from '@waggle/hive-mind-shim-core/internal';
import {
  allowedOf,
  contextFor,
  type ContextRequest,
  handedTo,
  withGiven,
} from '@waggle/hive-mind-store/internal';
import type { EventAdapter } from './event-adapter.js';
import type { HookContext } from './hook-context.js';
import { loadedRules } from './own-files.js';
import { forgetGiven } from './session-state.js';
import { refreshStaleDigest } from './upkeep.js';

const SECTIONS = ['rules', 'notes', 'digest', 'sessions', 'matches', 'inbox'] as const;

/** One line for `status` and the debug log, with no content in it. */
function count(
  context: HookContext,
  mode: 'ranked' | 'default' | 'error',
  reason: string,
  shown: readonly MemoryHit[] = [],
): void {
  const digest = shown.find(({ section }) => section === 'digest')?.frame;
  const age = digest ? Math.floor((Date.now() - Date.parse(digest.created_at)) / DAY_MS) : 'none';
  const counts = SECTIONS.map((name) => `${name}=${shown.filter(({ section }) => section === name).length}`);
  context.health.lastRecall = `mode=${mode} reason=${reason} digestAgeDays=${age} ${counts.join(' ')}`;
  context.logger.debug(context.health.lastRecall);
}

/** True for the first hook of a session to ask. Hooks that run side by side cannot see each other's state. */
export function claimBrief({ source }: EventAdapter, { dataDir, sessionId }: HookContext): boolean {
  if (sessionId === null) return true;
  const folder = join(dataDir, 'sessions');
  try {
    makePrivateFolder(folder);
    writeFileSync(join(folder, `${stableHash(`${source} ${sessionId}`)}.brief`), '', {
      flag: 'wx',
      mode: 0o600,
    });
    return true;
  } catch (error) {
    // Where the claim cannot be written, two briefs are better than none.
    return errorCode(error) !== 'EEXIST';
  }
}

/** Most of a brief's time goes to opening the store and compiling, which a hook that has to wait can do beforehand. */
export async function rehearseBrief({
  bridge,
  project,
  checkout,
  settings,
  spool,
}: HookContext): Promise<void> {
  if (spool === 'spool' && allowedOf({ brief: true }, settings).brief)
    await bridge.recallMemory('', { project, checkout }).catch(() => undefined);
}

/** The block for the model, leaving out what it already has. In mid-session, `earlier` is what was said before the prompt. */
export async function memoryFor(
  adapter: EventAdapter,
  {
    brief,
    prompt,
    limit,
    earlier,
    failure,
    promptId,
  }: Pick<ContextRequest, 'brief' | 'prompt' | 'limit' | 'failure'> & {
    earlier?: number[];
    promptId?: number;
  },
  context: HookContext,
): Promise<string | undefined> {
  const { bridge, project, session, settings } = context;
  if (!adapter.formatInject) return undefined;
  // What the last prompt was given is gone from such a host's context, and its follow-up may need it again.
  const hasLost = adapter.replaysContext === false && session.spentChars > 0;
  if (adapter.replaysContext === false) forgetGiven(session);
  const seen = [...session.seen, ...session.said];
  const { told, spentChars, recalled } = session;
  const conversation = earlier && !hasLost ? [...earlier, ...session.seen, ...session.glimpsed] : undefined;
  const isOpening = brief && !session.briefed && session.prompts <= 1;
  const handoff = isOpening ? handedTo(context.dataDir, project, adapter.source) : undefined;
  const request = {
    checkout: context.checkout,
    session: context.sessionId ?? undefined,
    handedOver: handoff?.session,
    failure,
    brief: brief && !session.briefed,
    prompt,
    limit,
    seen,
    conversation,
    told,
    spentChars,
    recalled,
    leftOut: session.leftOut,
    loaded: () => loadedRules(adapter, context),
  };
  const allowed = allowedOf(request, settings);
  if (!allowed.brief && !allowed.matches && !allowed.leftOut) {
    const isBriefed = prompt === undefined && session.briefed;
    const isSpent = prompt !== undefined && settings.recall === 'every-prompt';
    count(
      context,
      'default',
      isBriefed ? 'already-briefed' : isSpent ? 'session-limit' : `setting-${settings.recall}`,
    );
    return undefined;
  }

  const found: MemoryHit[] = [];
  const given = await contextFor(
    async (query, options) => {
      const hits = await bridge.recallMemory(query, options);
      found.push(...hits);
      return hits;
    },
    { place: { project }, settings, alsoFrom: adapter.alsoRecallsFrom?.(settings) },
    request,
  ).catch(context.report);
  if (!given) {
    count(context, 'error', 'load-failed');
    return undefined;
  }
  const { text, hits: shown } = given;
  if (allowed.brief) handoff?.taken();
  session.recalled ||= allowed.matches;
  session.briefed ||= allowed.brief;
  if (allowed.brief) session.leftOut = given.leftOut ? true : undefined;
  if (shown.some(({ section }) => section === 'matches')) session.spentChars += text.length;
  for (const { frame, told: marks } of shown) {
    if (frame) session[marks ? 'glimpsed' : 'seen'].push(frame.id);
    session.told.push(...(marks ?? []));
  }
  if (text) session.given = withGiven(session.given ?? [], shown, promptId);
  const reason = shown.length === 0 ? 'nothing-found' : allowed.matches ? 'prompt' : 'brief';
  count(context, allowed.matches ? 'ranked' : 'default', reason, shown);
  if (allowed.brief) await refreshStaleDigest(found, context).catch(context.report);
  return text || undefined;
}
