// Recall on real coding sessions, through the installed hooks. The folder holds <project>.jsonl and its labels.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder } from '@waggle/hive-mind-shim-core/internal';
import type { ScratchHome } from '@waggle/hive-mind-testing';
import { hookedHome, type HookedHome } from './hooked-home.js';
import { fixturePath, mean, percent, readJsonLines, runCli, share } from './measure.js';
import { plainBm25 } from './plain-bm25.js';

interface Label {
  style: string;
  prompt: string;
  /** What the injected text must hold. A prompt without them should be given nothing. */
  needles?: string[];
}

interface Answer extends Label {
  given: string;
  baseline: string;
}

interface RealFrame {
  uid: string;
  kind: string;
  session: string;
  parent?: string;
  created_at: string;
  content: string;
}

const LABELS = '.labels.json';
const BASELINE_FRAMES = 3;
const BUDGET = 4000;

export const projectsIn = (folder: string): string[] =>
  listFolder(folder)
    .filter((name) => name.endsWith(LABELS))
    .map((name) => name.slice(0, -LABELS.length))
    .sort();

const plain = (text: string): string => text.replace(/[`*]/g, '').replace(/\s+/g, ' ').toLowerCase();

const holds = (text: string, needles: readonly string[] = []): boolean =>
  needles.every((needle) => plain(text).includes(plain(needle)));

/** The folder's own labels, and this repository's two sets where they have the project. */
function labelSets(folder: string, project: string): [name: string, labels: Label[]][] {
  const files = {
    given: join(folder, project + LABELS),
    tuning: fixturePath(`real-sessions/tuning/${project}${LABELS}`),
    'held out': fixturePath(`real-sessions/held-out/${project}${LABELS}`),
  };
  return Object.entries(files)
    .filter(([, path]) => existsSync(path))
    .map(([name, path]) => {
      const { questions, quiet } = JSON.parse(readFileSync(path, 'utf8'));
      return [name, [...questions, ...quiet]];
    });
}

function scoreOf(answers: readonly Answer[], text: (answer: Answer) => string): object {
  const asked = answers.filter(({ needles }) => needles);
  const quiet = answers.filter(({ needles }) => !needles);
  const shown = (some: Answer[]): boolean[] => some.map((answer) => holds(text(answer), answer.needles));
  return {
    'fact shown': share(shown(asked)),
    'of paraphrases': `${percent(shown(asked.filter(({ style }) => style === 'paraphrase')))}%`,
    silent: share(quiet.map((answer) => text(answer) === '')),
    'mean chars': Math.round(mean(asked.map((answer) => text(answer).length))),
  };
}

/** `prepare` runs on each home once its frames are stored. */
export function benchRealSessions(folder: string, prepare: (box: ScratchHome) => void): void {
  const sets = new Map<string, Answer[]>();
  for (const project of projectsIn(folder)) {
    const [home, file] = [hookedHome(), join(folder, `${project}.jsonl`)];
    runCli(home.box, ['import', file], home.cwd);
    prepare(home.box);
    // No prompt may find the one before it.
    runCli(home.box, ['config', 'set', 'capture', 'false']);
    const texts = readJsonLines<RealFrame>(file).map(({ content }) => content);
    const search = plainBm25(texts);
    for (const [name, labels] of labelSets(folder, project)) {
      const answers = labels.map((label, i) => ({
        ...label,
        given: home.fire('user-prompt-submit', { session_id: `${name} ${i}`, prompt: label.prompt }),
        baseline: search(label.prompt, BASELINE_FRAMES)
          .map((found) => texts[found]?.slice(0, BUDGET / BASELINE_FRAMES - 1))
          .join('\n'),
      }));
      sets.set(name, [...(sets.get(name) ?? []), ...answers]);
    }
  }
  console.log(`\nReal sessions (model-labelled): ${projectsIn(folder).join(', ')}`);
  const rows = [...sets].flatMap(([name, answers]) => [
    [`${name}: hive-mind`, scoreOf(answers, ({ given }) => given)],
    [`${name}: plain BM25`, scoreOf(answers, ({ baseline }) => baseline)],
  ]);
  console.table(Object.fromEntries(rows));
}

interface Replayed {
  project: string;
  uid: string;
  first: boolean;
  prompt: string;
  given: string;
}

function replay(project: string, frames: readonly RealFrame[], home: HookedHome): Replayed[] {
  const replies = new Map(frames.map((frame) => [frame.parent, frame.content]));
  const started = new Set<string>();
  return frames
    .filter(({ kind }) => kind === 'prompt')
    .sort((a, b) => a.created_at.localeCompare(b.created_at))
    .map(({ uid, session, content: prompt }) => {
      const [first, turn] = [!started.has(session), { session_id: session, prompt_id: uid }];
      started.add(session);
      if (first) home.fire('session-start', { session_id: session, source: 'startup' });
      const given = home.fire('user-prompt-submit', { ...turn, prompt });
      if (replies.has(uid)) home.fire('stop', { ...turn, last_assistant_message: replies.get(uid) });
      return { project, uid, first, prompt, given };
    });
}

/** Fires every real turn in order into an empty store, and writes what each prompt was given to a file. */
export function benchReplay(folder: string, output: string, prepare: (box: ScratchHome) => void): void {
  const turns = projectsIn(folder).flatMap((project) => {
    const home = hookedHome();
    prepare(home.box);
    return replay(project, readJsonLines(join(folder, `${project}.jsonl`)), home);
  });
  writeFileSync(output, turns.map((turn) => `${JSON.stringify(turn)}\n`).join(''));
  const row = (some: Replayed[]): object => ({
    prompts: some.length,
    'given a block': `${percent(some.map(({ given }) => given !== ''))}%`,
    'mean chars of a block': Math.round(mean(some.flatMap(({ given }) => given.length || []))),
  });
  console.log(`\nReplay. The blocks are in ${output}.`);
  console.table({
    all: row(turns),
    'first in a session': row(turns.filter(({ first }) => first)),
    'in mid-session': row(turns.filter(({ first }) => !first)),
  });
}
