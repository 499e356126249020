import { type MemoryHit, renderMemoryBlock } from '@waggle/hive-mind-shim-core';
import type { EventAdapter } from './event-adapter.js';
import type { HookContext } from './hook-context.js';

export interface MemoryRequest {
  brief?: boolean;
  prompt?: string;
  /** The most frames to ask for. */
  limit?: number;
}

const idsOf = (hits: readonly MemoryHit[]): number[] => hits.flatMap(({ frame }) => frame?.id ?? []);

/** The block for the model, leaving out what it already has in this session. */
export async function memoryFor(
  adapter: EventAdapter,
  { brief, prompt, limit }: MemoryRequest,
  context: HookContext,
): Promise<string | undefined> {
  const { bridge, project, session, settings } = context;
  if (!adapter.formatInject || settings.recall === 'off') return undefined;
  if (adapter.replaysContext === false) Object.assign(session, { seen: [], briefed: false });
  const wantsBrief = brief && !session.briefed;
  const wantsMatches =
    settings.recall === 'every-prompt' || (settings.recall === 'first-prompt' && !session.recalled);
  const hits: MemoryHit[] = [];
  const ask = async (query: string): Promise<void> => {
    const exclude = [...session.seen, ...session.said, ...idsOf(hits)];
    hits.push(
      ...(await bridge.recallMemory(query, {
        project,
        exclude,
        limit,
        alsoFrom: adapter.alsoRecallsFrom?.(settings),
      })),
    );
  };
  try {
    if (prompt && wantsMatches) await ask(prompt);
    if (wantsBrief) await ask('');
    session.recalled ||= prompt !== undefined;
    session.briefed ||= wantsBrief === true;
  } catch (error) {
    context.report(error);
  }
  const { text, shown } = renderMemoryBlock(hits, settings.maxInjectedChars);
  session.seen.push(...idsOf(shown));
  return text || undefined;
}
