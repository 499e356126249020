import { cleanText, type MemoryHit, renderMemoryBlock } from '@waggle/hive-mind-shim-core';
import { recall, type Store } from '@waggle/hive-mind-store';
import { type Place, settingsAt } from './place.js';

export interface ModelContext {
  /** The block, or '' when the model would be given nothing. */
  text: string;
  chars: number;
  maxChars: number;
  hits: MemoryHit[];
  /** Why there is no text. */
  reason?: string;
}

/** What the hooks give a model here: at a session's start, or with `prompt`. */
export function modelContext(store: Store, place: Place, prompt = ''): ModelContext {
  const settings = settingsAt(place);
  const maxChars = settings.maxInjectedChars;
  const nothing = (reason: string): ModelContext => ({ text: '', chars: 0, maxChars, hits: [], reason });
  if (settings.paused) return nothing('hive-mind is paused here');
  if (settings.recall === 'off' || (prompt && settings.recall === 'start-only')) {
    return nothing(`the recall setting is ${settings.recall}`);
  }
  const { text, shown } = renderMemoryBlock(
    recall(store, cleanText(prompt), { project: place.project }),
    maxChars,
  );
  if (text) return { text, chars: text.length, maxChars, hits: shown };
  return nothing(prompt ? 'no memory is related closely enough' : 'this project has no memory to open with');
}
