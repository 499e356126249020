import type { Project, Speaker } from '@waggle/hive-mind-shim-core';
import { eachFrame } from '../db/read.js';
import { loadSettings, type Settings } from '../home/settings/load.js';
import { project, scratchStore } from '../store.support.js';
import type { Caller } from './access.js';
import { framesFor, saveCaptured } from './capture.js';
import { modelContext } from './context.js';
import { newsOf } from './news.js';

interface Said {
  reply?: string;
  project?: Project;
  session?: string;
  speaker?: Speaker;
  at?: number;
}

/** Someone whose turns go through the front door, as a hook's do. */
export function newUser(changes: Partial<Settings> = {}) {
  const { store, add } = scratchStore();
  const settings = { ...loadSettings(store.dataDir, {}), ...changes };
  const callerIn = (where: Project = project, actor: Caller['actor'] = 'person'): Caller => ({
    place: { dataDir: store.dataDir, project: where },
    settings,
    actor,
  });
  let clock = Date.now() - 60_000;
  const notes = () => [...eachFrame(store, { project: 'all', kind: 'note' })];
  return {
    store,
    add,
    callerIn,
    notes,
    note(words: string) {
      const found = notes().find(({ content }) => content.includes(words));
      if (!found) throw new Error(`No note holds "${words}".`);
      return found;
    },
    states: () => notes().map(({ status, content }) => `${status}: ${content}`),
    context: async (prompt = '', where?: Project) =>
      (await modelContext(store, callerIn(where), prompt)).text,
    /** Gives what the user is told. */
    say(prompt: string, { reply, at = (clock += 10), session = 'one', ...rest }: Said = {}): string {
      const message = (text: string, time: number) => ({ text, at: new Date(time).toISOString() });
      const turn = { tool: 'codex', id: `${at}`, session, project, ...rest, prompt: message(prompt, at) };
      return framesFor({ ...turn, reply: reply ? message(reply, at + 1) : undefined }, settings)
        .flatMap((frame) => (saveCaptured(store, frame).rules ?? []).map((rule) => newsOf(store, rule)))
        .join('\n');
    },
  };
}
