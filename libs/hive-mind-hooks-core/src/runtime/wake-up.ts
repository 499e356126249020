import { type MemoryHit, renderMemoryBlock } from '@waggle/hive-mind-shim-core';
import type { HookContext } from './hook-context.js';

export interface MemoryRequest {
  brief?: boolean;
  prompt?: string;
  /** The most frames to ask for. */
  limit?: number;
}

/** The block for the model, leaving out what this session has already seen. */
export async function memoryFor(
  { brief, prompt, limit }: MemoryRequest,
  context: HookContext,
): Promise<string | undefined> {
  const { bridge, project, session, settings } = context;
  if (settings.recall === 'off') return undefined;
  const wantsBrief = brief && !session.briefed;
  const wantsMatches =
    settings.recall === 'every-prompt' || (settings.recall === 'first-prompt' && !session.recalled);
  const hits: MemoryHit[] = [];
  const ask = async (query: string): Promise<void> => {
    const exclude = [...session.seen, ...hits.flatMap(({ frame }) => frame?.id ?? [])];
    hits.push(...(await bridge.recallMemory(query, { project, exclude, limit })));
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
  session.seen.push(...shown.flatMap(({ frame }) => frame?.id ?? []));
  return text || undefined;
}
