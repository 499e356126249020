// Times the installed hooks against a bare Node, interleaved: `npm run bench -- --frames 1000,100000 --runs 60`.
import { parseArgs } from 'node:util';
import { claudeCodeTool } from '@waggle/hive-mind-hooks-claude-code';
import type { Lifecycle } from '@waggle/hive-mind-hooks-core';
import { countFrames, identifyProject, listFrames, openStore } from '@waggle/hive-mind-store';
import { databasePath } from '@waggle/hive-mind-store/internal';
import { CLI, hooksOf } from '@waggle/hive-mind-testing';
import { corpus, fillStore } from './corpus.js';
import {
  BARE_NODE,
  benchHome,
  type Launch,
  machineLine,
  peakMemory,
  quantile,
  runCli,
  timeInTurn,
  timeLaunch,
  viaShell,
} from './measure.js';

const { values } = parseArgs({
  options: {
    frames: { type: 'string', default: '1000,100000,1000000' },
    runs: { type: 'string', default: '100' },
  },
});

interface Case {
  name: string;
  lifecycle: Lifecycle;
  prompt?: string;
  /** Whether the payload names a long transcript, in which the hook looks for the turn's changed files. */
  transcript?: boolean;
}

const CASES: Case[] = [
  { name: 'session start with brief', lifecycle: 'session-start' },
  { name: 'prompt: save and recall', lifecycle: 'user-prompt-submit' },
  { name: 'save a reply', lifecycle: 'stop' },
  { name: 'save a reply, with its changed files', lifecycle: 'stop', transcript: true },
];

/** About 2 MB of session, in which every tenth line reports an edit in one of the turns that are timed. */
function transcriptFor(runs: number): string {
  const text = corpus(4);
  const line = (i: number): object => ({
    promptId: `turn-${Math.floor(i / 10) % (runs + 1)}.`,
    message: { content: text.reply() },
    ...(i % 10 === 0 && { toolUseResult: { filePath: `src/${i}.ts`, structuredPatch: [] } }),
  });
  return Array.from({ length: 3000 }, (_, i) => JSON.stringify(line(i))).join('\n');
}

function measure(
  title: string,
  frames: number,
  cases: Case[],
  { runs = Number(values.runs), install = [] as string[] } = {},
): void {
  const box = benchHome();
  const cwd = box.repository('project', 'https://example.com/acme/main');
  fillStore(box.dataDir, frames, identifyProject(cwd));
  runCli(box, ['install', 'claude-code', ...install]);
  runCli(box, ['digest'], cwd);
  const { command } = hooksOf(box, claudeCodeTool);
  const text = corpus(2);
  const transcript_path = box.write('transcript.jsonl', transcriptFor(runs));
  const launch = ({ lifecycle, prompt = text.prompt(), transcript }: Case, run: number): Launch =>
    viaShell(command(lifecycle), {
      ...(claudeCodeTool.samplePayload(lifecycle, {
        cwd,
        session: `bench-${run}`,
        prompt,
        reply: text.reply(),
      }) as object),
      ...(transcript && { transcript_path, prompt_id: `turn-${run}.` }),
    });

  // The figures are for a warm file cache.
  timeLaunch(box, { argv: ['/bin/sh', '-c', `/bin/cat '${databasePath(box.dataDir)}' >/dev/null`] });
  const rounds = Array.from({ length: runs }, (_, run) =>
    cases.flatMap((one) => [BARE_NODE, launch(one, run)]),
  );
  const results = timeInTurn(box, rounds.flat());
  const bare = results.filter((_, n) => n % 2 === 0).map(({ ms }) => ms);
  const samples = cases.map((_, i) => results.filter((_result, n) => n % (2 * cases.length) === 2 * i + 1));

  // A hook that fails is fast, and says nothing.
  const store = openStore(box.dataDir);
  const saved = (['prompt', 'reply'] as const).reduce(
    (sum, kind) => sum + countFrames(store, { project: 'all', kind }),
    -frames,
  );
  const expected = runs * cases.filter(({ lifecycle }) => lifecycle !== 'session-start').length;
  if (saved !== expected) throw new Error(`The hooks saved ${saved} frames of ${expected}.`);
  const [latest] = listFrames(store, { project: 'all', kind: 'reply', limit: 1 });
  if (cases.at(-1)?.transcript && !latest?.files) throw new Error('The last reply has no changed files.');
  store.close();

  const [baseline, bareMemory] = [quantile(bare, 0.5), peakMemory(box, BARE_NODE)];
  console.log(
    `\n${title}: bare Node takes ${baseline.toFixed(1)} ms (p95 ${(quantile(bare, 0.95) / baseline).toFixed(2)}x), ${runs} runs`,
  );
  const rows = cases.map((one, i) => {
    const times = samples[i]?.map(({ ms }) => ms) ?? [];
    const memory = peakMemory(box, launch(one, runs));
    const ratio = (fraction: number): string => `${(quantile(times, fraction) / baseline).toFixed(2)}x`;
    const extra = memory && bareMemory ? `+${(memory - bareMemory).toFixed(0)} MB` : 'not measured';
    return [
      one.name,
      {
        median: ratio(0.5),
        p95: ratio(0.95),
        memory: extra,
        'gave memory': samples[i]?.filter(({ printed }) => printed).length,
      },
    ];
  });
  console.table(Object.fromEntries(rows));
}

console.log(machineLine());
for (const frames of values.frames.split(',').map(Number))
  measure(`${frames.toLocaleString('en')} frames`, frames, CASES);

const paste = corpus(3);
const prompt = Array.from({ length: 15_000 }, paste.reply).join('\n').slice(0, 5_000_000);
measure(
  'A 5 MB prompt, 1,000 frames',
  1000,
  [{ name: 'prompt: save and recall', lifecycle: 'user-prompt-submit', prompt }],
  { runs: 20 },
);
measure('Through --cli-path, 1,000 frames', 1000, CASES.slice(0, 3), {
  runs: 20,
  install: ['--cli-path', CLI],
});
