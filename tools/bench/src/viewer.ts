// Times the viewer's server on a large store, in turn with the last release's: `npm run bench:viewer [frames]`.
import type { Frame } from '@waggle/hive-mind-shim-core';
import { CLI, type RunningViewer, startViewer } from '@waggle/hive-mind-testing';
import { corpus } from './corpus.js';
import { machineLine, quantile, runCli } from './measure.js';
import { cliOfCommit, filledHomes, LAST_RELEASE } from './release.js';

const RUNS = 61;
const SESSION_TURNS = [20, 2000];
const frames = Number(process.argv[2] ?? 100_000);
const clis = [cliOfCommit(LAST_RELEASE), CLI] as const;
const { cwd, project, homes } = filledHomes(frames, clis[0]);

const text = corpus(4);
const sessions = SESSION_TURNS.flatMap((turns) =>
  Array.from({ length: 2 * turns }, (_, i) => ({
    kind: i % 2 ? 'reply' : 'prompt',
    content: i % 2 ? text.reply() : text.prompt(),
    session: `of-${turns}`,
    tool: `of-${turns}`,
    created_at: new Date(1.7e12 + i * 1000).toISOString(),
  })),
);
const notes = Array.from({ length: 60 }, (_, i) => ({
  content: text.prompt(),
  status: i % 2 ? 'accepted' : 'proposed',
}));
const viewers: RunningViewer[] = [];
for (const [i, home] of homes.entries()) {
  const [cli = CLI, lines] = [clis[i], [...sessions, ...notes].map((frame) => JSON.stringify(frame))];
  runCli(home, ['import', home.write('more.jsonl', lines.join('\n'))], cwd, cli);
  viewers.push(await startViewer(home, cli, cwd));
}
const [released, current] = viewers as [RunningViewer, RunningViewer];

type Call = [viewer: RunningViewer, path: string, init?: RequestInit];

async function ask(...[{ url }, path, init]: Call): Promise<{ ms: number; body: string }> {
  const started = performance.now();
  const response = await fetch(new URL(`api/${path}&${url.searchParams}`, url), init);
  const body = await response.text();
  if (!response.ok) throw new Error(`${path}: ${body}`);
  return { ms: performance.now() - started, body };
}

/** Prints a row with the medians of two calls, which take turns. */
async function compare(name: string, ...calls: [Call, Call]): Promise<void> {
  const times: number[][] = [[], []];
  for (let run = 0; run < RUNS; run++)
    for (const i of run % 2 ? ([1, 0] as const) : ([0, 1] as const))
      times[i]?.push((await ask(...calls[i])).ms);
  const [base = NaN, other = NaN] = times.map((some) => quantile(some, 0.5));
  console.log(`| ${name} | ${base.toFixed(1)} | ${other.toFixed(1)} | ${(other / base).toFixed(2)}x |`);
}

/** The request that the page makes for a link to the first, or the last, turn of a session. */
async function opening(turns: number, edge: 'first' | 'end'): Promise<Call> {
  const { items }: { items: Record<typeof edge, Frame>[] } = JSON.parse(
    (await ask(current, `sessions?tool=of-${turns}`)).body,
  );
  return [current, `frames/${items[0]?.[edge].id}/conversation?earlier=12&later=12`];
}

const halfAYearAgo = new Date(Date.now() - 182 * 86_400_000).toISOString();
const here = `project=${encodeURIComponent(project.key)}`;
const CASES: [string, string, RequestInit?][] = [
  ['Check for new turns', 'pulse?'],
  ['Projects and tools', 'overview?'],
  ['Timeline, all projects', 'sessions?'],
  ['Timeline, one project', `sessions?${here}`],
  ['Timeline, half a year back', `sessions?cursor=0 ${halfAYearAgo}`],
  ['Timeline, a tool with no sessions', 'sessions?tool=hermes'],
  ['Latest frames', 'frames?'],
  ['Search, two letters', 'frames?q=co'],
  ['Search, common words', 'frames?q=test file error'],
  ['Search, a rare word', 'frames?q=xenwover'],
  ['Search, filtered', `frames?q=retry queue&tool=codex&kind=reply&before=${halfAYearAgo}`],
  ['Notes', `notes?${here}`],
  ["The inbox's size", `inbox-size?${here}`],
  [
    'Context for a prompt',
    'context?',
    { method: 'POST', body: '{"prompt":"add a retry to the queue worker"}' },
  ],
  ['Activity chart', 'activity?'],
  ['Health', 'health?'],
];

try {
  console.log(`${frames.toLocaleString('en')} frames, medians of ${RUNS} in ms; ${machineLine()}\n`);
  console.log(`| Request | ${LAST_RELEASE} | Today | Ratio |\n| --- | --- | --- | --- |`);
  for (const [name, path, init] of CASES) await compare(name, [released, path, init], [current, path, init]);
  const [short = 0, long = 0] = SESSION_TURNS;
  console.log(`\n| Opening a session | Of ${short} turns | Of ${long} | Ratio |\n| --- | --- | --- | --- |`);
  for (const edge of ['first', 'end'] as const)
    await compare(
      edge === 'first' ? 'At its start' : 'At its end',
      await opening(short, edge),
      await opening(long, edge),
    );
  console.log(
    `\nForgetting one frame takes ${(await ask(current, 'frames/1?', { method: 'DELETE' })).ms.toFixed(0)} ms.`,
  );
} finally {
  await Promise.all(viewers.map((viewer) => viewer.stop()));
}
