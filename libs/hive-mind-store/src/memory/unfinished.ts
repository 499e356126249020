// A turn that has no reply keeps its work with its prompt.
import type { NewFrame, Project, Work } from '@waggle/hive-mind-shim-core';
import { keptFacts, keptFiles, WORK_FACTS } from '@waggle/hive-mind-shim-core/internal';
import { getFrame, replyTo } from '../db/read.js';
import type { Store } from '../db/store.js';
import { promptWithWork } from '../db/work.js';
import { replaceFrame } from '../db/write.js';
import { closeLoops } from '../learn/loops.js';

const NO_WORK: Work = Object.fromEntries(WORK_FACTS.map((name) => [name, undefined]));

/** Does nothing where the prompt was never kept, has been forgotten, or has got its reply meanwhile. */
export function saveWork(
  store: Store,
  uid: string,
  { files = [], ...work }: Work & { files?: string[] },
  project: Project,
): void {
  store.db.transaction(() => {
    const prompt = getFrame(store, uid);
    const reply = prompt && replyTo(store, prompt);
    if (!prompt || (reply && reply.facts?.part !== 'plan')) return;
    const all = keptFiles([...(prompt.files ?? []), ...files], project, prompt.facts);
    const changed = {
      ...prompt,
      facts: keptFacts({ ...prompt.facts, ...work }, project),
      files: all.length > 0 ? all : undefined,
    };
    if (JSON.stringify(changed) !== JSON.stringify(prompt)) replaceFrame(store, prompt.id, changed);
  });
}

/** A reply holds its turn's work, so what its prompt held in the meantime goes. */
function completeTurn(store: Store, { kind, parent, facts }: NewFrame): void {
  const prompt = kind === 'reply' && facts?.part !== 'plan' && parent && promptWithWork(store, parent);
  if (!prompt) return;
  replaceFrame(store, prompt.id, {
    ...prompt,
    facts: keptFacts({ ...prompt.facts, ...NO_WORK }, null),
    files: undefined,
  });
}

/** Ends what a reply that has just been stored has finished. */
export function settle(store: Store, frame: NewFrame): void {
  completeTurn(store, frame);
  closeLoops(store, frame);
}
