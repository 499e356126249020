import { type MemoryHit, renderMemoryBlock } from '@waggle/hive-mind-shim-core';
import type { EventAdapter } from './event-adapter.js';
import type { HookContext } from './hook-context.js';
import { refreshStaleDigest } from './upkeep.js';

export interface MemoryRequest {
  brief?: boolean;
  prompt?: string;
  /** The most frames to ask for. */
  limit?: number;
}

const SECTIONS = ['rules', 'notes', 'digest', 'sessions', 'matches', 'inbox'] as const;

const idsOf = (hits: readonly MemoryHit[]): number[] => hits.flatMap(({ frame }) => frame?.id ?? []);

/** One line for `status` and the debug log, with no content in it. */
function count(
  context: HookContext,
  mode: 'ranked' | 'default' | 'error',
  reason: string,
  shown: readonly MemoryHit[] = [],
): void {
  const digest = shown.find(({ section }) => section === 'digest')?.frame;
  const age = digest ? Math.floor((Date.now() - Date.parse(digest.created_at)) / 86_400_000) : 'none';
  const counts = SECTIONS.map((name) => `${name}=${shown.filter(({ section }) => section === name).length}`);
  context.health.lastRecall = `mode=${mode} reason=${reason} digestAgeDays=${age} ${counts.join(' ')}`;
  context.logger.debug(context.health.lastRecall);
}

/** The block for the model, leaving out what it already has in this session. */
export async function memoryFor(
  adapter: EventAdapter,
  { brief, prompt, limit }: MemoryRequest,
  context: HookContext,
): Promise<string | undefined> {
  const { bridge, project, session, settings } = context;
  if (!adapter.formatInject) return undefined;
  if (adapter.replaysContext === false) Object.assign(session, { seen: [], briefed: false });
  const wantsBrief = brief === true && !session.briefed && settings.recall !== 'off';
  const wantsMatches =
    prompt !== undefined &&
    (settings.recall === 'every-prompt' || (settings.recall === 'first-prompt' && !session.recalled));
  if (!wantsBrief && !wantsMatches) {
    count(
      context,
      'default',
      prompt === undefined && settings.recall !== 'off' ? 'already-briefed' : `setting-${settings.recall}`,
    );
    return undefined;
  }

  const hits: MemoryHit[] = [];
  async function ask(query: string): Promise<void> {
    const exclude = [...session.seen, ...session.said, ...idsOf(hits)];
    hits.push(
      ...(await bridge.recallMemory(query, {
        project,
        exclude,
        limit,
        alsoFrom: adapter.alsoRecallsFrom?.(settings),
      })),
    );
  }
  try {
    if (wantsMatches) await ask(prompt);
    if (wantsBrief) await ask('');
  } catch (error) {
    context.report(error);
    count(context, 'error', 'load-failed');
    return undefined;
  }
  // Rules lead, so that matches cannot crowd them out where both come with one prompt.
  const ordered = [...hits.filter(({ section }) => section === 'rules').slice(0, 8), ...hits];
  const { text, shown } = renderMemoryBlock([...new Set(ordered)], settings.maxInjectedChars);
  session.recalled ||= wantsMatches;
  session.briefed ||= wantsBrief;
  session.seen.push(...idsOf(shown));
  count(
    context,
    wantsMatches ? 'ranked' : 'default',
    shown.length === 0 ? 'nothing-found' : wantsMatches ? 'prompt' : 'brief',
    shown,
  );
  if (wantsBrief) await refreshStaleDigest(hits, context).catch(context.report);
  return text || undefined;
}
