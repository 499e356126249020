// How long the viewer's server takes to answer on a large store: `npm run bench:viewer [frames]`.
import { identifyProject } from '@waggle/hive-mind-store';
import { CLI, startViewer } from '@waggle/hive-mind-testing';
import { fillStore } from './corpus.js';
import { benchHome, machineLine, quantile } from './measure.js';

const RUNS = 15;
const frames = Number(process.argv[2] ?? 100_000);
const box = benchHome();
const cwd = box.folder('project');
const project = identifyProject(cwd);
fillStore(box.dataDir, frames, project);
const viewer = await startViewer(box, CLI, cwd);

async function time(path: string, init?: RequestInit): Promise<number> {
  const started = performance.now();
  const response = await fetch(new URL(`api/${path}&${viewer.url.searchParams}`, viewer.url), init);
  const body = await response.text();
  if (!response.ok) throw new Error(`${path}: ${body}`);
  return performance.now() - started;
}

const halfAYearAgo = new Date(Date.now() - 182 * 86_400_000).toISOString();
const CASES: [string, string, RequestInit?][] = [
  ['Check for new turns', 'pulse?'],
  ['Projects and tools', 'overview?'],
  ['Timeline, all projects', 'sessions?'],
  ['Timeline, one project', `sessions?project=${encodeURIComponent(project.key)}`],
  ['Timeline, half a year back', `sessions?cursor=0 ${halfAYearAgo}`],
  ['Timeline, a tool with no sessions', 'sessions?tool=hermes'],
  ['Search, two letters', 'frames?q=co'],
  ['Search, common words', 'frames?q=test file error'],
  ['Search, a rare word', 'frames?q=xenwover'],
  ['Search, filtered', `frames?q=retry queue&tool=codex&kind=reply&before=${halfAYearAgo}`],
  [
    'Context for a prompt',
    'context?',
    { method: 'POST', body: '{"prompt":"add a retry to the queue worker"}' },
  ],
  ['Activity chart', 'activity?'],
];

try {
  console.log(`${frames.toLocaleString('en')} frames; ${machineLine()}\n`);
  console.log(`| Request | First, ms | Median of ${RUNS}, ms |\n| --- | --- | --- |`);
  for (const [name, path, init] of CASES) {
    const times: number[] = [];
    while (times.length < RUNS) times.push(await time(path, init));
    console.log(`| ${name} | ${times[0]?.toFixed(0)} | ${quantile(times, 0.5).toFixed(0)} |`);
  }
  console.log(`| Forget one frame | ${(await time('frames/1?', { method: 'DELETE' })).toFixed(0)} | |`);
} finally {
  await viewer.stop();
}
