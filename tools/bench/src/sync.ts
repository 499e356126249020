// Times the built command against a PostgreSQL of its own, on loopback: `npm run bench:sync -- --frames 100000`.
import { deepStrictEqual } from 'node:assert';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { claudeCodeTool } from '@waggle/hive-mind-hooks-claude-code';
import type { Lifecycle } from '@waggle/hive-mind-hooks-core';
import { makeFrame } from '@waggle/hive-mind-shim-core';
import { removeFile } from '@waggle/hive-mind-shim-core/internal';
import { identifyProject, openStore, saveFrame } from '@waggle/hive-mind-store';
import { readSyncStatus } from '@waggle/hive-mind-store/internal';
import { CLI, hooksOf, type ScratchHome } from '@waggle/hive-mind-testing';
import { startPostgres } from '@waggle/hive-mind-testing/postgres';
import { corpus, fillStore } from './corpus.js';
import { benchHome, machineLine, quantile, runCli, timeInTurn, viaShell, type Launch } from './measure.js';

const { values } = parseArgs({
  options: { frames: { type: 'string', default: '100000' }, runs: { type: 'string', default: '30' } },
});
const [FRAMES, RUNS] = [Number(values.frames), Number(values.runs)];
const PROJECT = 'example.com/acme/main';
const PEOPLE = Array.from({ length: 10 }, (_, i) => `person${i}`);
const text = corpus(2);

type Machine = ScratchHome & { cwd: string };

const server = await startPostgres();
const database = await server.addDatabase();

function newMachine(role?: string, frames = 0): Machine {
  const box = benchHome();
  const cwd = box.repository('project', `https://${PROJECT}`);
  fillStore(box.dataDir, frames, identifyProject(cwd));
  if (role) runCli(box, ['sync', 'connect', server.url(role, database)]);
  return { ...box, cwd };
}

const timeOne = (box: Machine, launch: Launch): number => timeInTurn(box, [launch])[0]?.ms ?? NaN;
const timeSync = (box: Machine): number => timeOne(box, { argv: [process.execPath, CLI, 'sync', 'now'] });
const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;
const textsOf = (box: Machine): Map<string, string> =>
  new Map(box.frames().map(({ uid, content }) => [uid, content]));

/** The medians of two measurements, taken in turns. */
async function compare(runs: number, ...pair: (() => number | Promise<number>)[]): Promise<string> {
  const samples = pair.map((): number[] => []);
  for (let run = 0; run < runs; run++)
    for (const [i, measure] of pair.entries()) samples[i]?.push(await measure());
  const [first = NaN, second = NaN] = samples.map((times) => quantile(times, 0.5));
  return `${first.toFixed(1)} ms against ${second.toFixed(1)} ms (${(first / second).toFixed(2)}x)`;
}

async function firstAndIdleSync(): Promise<void> {
  const [laptop, desktop, small] = [
    newMachine('large', FRAMES),
    newMachine('large'),
    newMachine('small', 1000),
  ];
  const [sending, receiving] = [timeSync(laptop), timeSync(desktop)];
  deepStrictEqual(textsOf(desktop), textsOf(laptop));
  const { rows } = await server.sql(
    'admin',
    database,
    "SELECT pg_total_relation_size('hive_mind.frames') AS bytes",
  );
  const count = FRAMES.toLocaleString('en');
  console.log(
    `First sync of ${count} frames: sent in ${seconds(sending)}, received in ${seconds(receiving)}`,
  );
  console.log(`On the server: ${Math.round(rows[0].bytes / FRAMES)} bytes a frame, with indexes`);
  timeSync(small);
  const idle = await compare(
    RUNS,
    () => timeSync(laptop),
    () => timeSync(small),
  );
  console.log(`No change, ${count} frames against 1,000: ${idle}`);
}

async function manyAtOnce(): Promise<void> {
  const [rounds, replies] = [5, 100];
  await server.sql('admin', database, 'INSERT INTO hive_mind.members SELECT $1, unnest($2::text[]), true', [
    PROJECT,
    PEOPLE,
  ]);
  const machines = PEOPLE.flatMap((role) => [role, role]).map((role) => ({ role, box: newMachine(role) }));
  const written: { role: string; uid: string; kind: string; content: string }[] = [];
  async function sync(box: Machine): Promise<void> {
    const { exit, stderr } = await box.node(CLI, ['sync', 'now']);
    if (exit !== 0) throw new Error(stderr);
  }
  async function work({ role, box }: (typeof machines)[number]): Promise<void> {
    for (let round = 0; round < rounds; round++) {
      const store = openStore(box.dataDir);
      for (let i = 0; i <= replies; i++) {
        const kind = i === 0 ? 'note' : 'reply';
        const frame = makeFrame({
          kind,
          content: text.reply(),
          tool: 'codex',
          project: identifyProject(box.cwd),
        });
        saveFrame(store, frame);
        written.push({ role, ...frame });
      }
      store.close();
      await sync(box);
    }
  }
  const started = performance.now();
  await Promise.all(machines.map(work));
  await Promise.all(machines.map(({ box }) => sync(box)));
  const took = performance.now() - started;
  for (const { role, box } of machines) {
    const due = written.filter((frame) => frame.role === role || frame.kind === 'note');
    const uidHere = (frame: (typeof due)[number]): string =>
      frame.role === role ? frame.uid : `${frame.uid}@${frame.role}`;
    deepStrictEqual(textsOf(box), new Map(due.map((frame) => [uidHere(frame), frame.content])));
  }
  console.log(
    `${machines.length} clients at once: ${written.length.toLocaleString('en')} frames in ${seconds(took)}; each holds all that is due to it, and no more`,
  );
}

async function hooksWhileDown(): Promise<void> {
  const [connected, alone] = [newMachine('small', 1000), newMachine(undefined, 1000)];
  await server.stop();
  for (const box of [connected, alone]) runCli(box, ['install', 'claude-code']);
  let session = 0;
  const hook = (box: Machine, lifecycle: Lifecycle) => (): number => {
    const turn = { cwd: box.cwd, session: `bench-${session++}`, prompt: text.prompt(), reply: text.reply() };
    const command = hooksOf(box, claudeCodeTool).command(lifecycle);
    return timeOne(box, viaShell(command, claudeCodeTool.samplePayload(lifecycle, turn)));
  };
  console.log('Hooks with the server down, against a store that is not connected:');
  for (const lifecycle of ['session-start', 'user-prompt-submit', 'stop'] as const)
    console.log(
      `  ${lifecycle}: ${await compare(RUNS * 3, hook(connected, lifecycle), hook(alone, lifecycle))}`,
    );
  runCli(connected, ['config', 'set', 'syncSeconds', '1']);
  const afterRest = (box: Machine) => async (): Promise<number> => {
    removeFile(join(box.dataDir, 'jobs', 'sync.stamp'));
    await sleep(700);
    return hook(box, 'stop')();
  };
  console.log(
    `  a stop that starts the job: ${await compare(RUNS / 2, afterRest(connected), afterRest(alone))}`,
  );
  // A hook that fails is fast, and says nothing.
  deepStrictEqual(connected.frames().length, alone.frames().length);
  if (!readSyncStatus(connected.dataDir)?.lastError) throw new Error('No job ran.');
  runCli(connected, ['sync', 'disconnect']);
}

try {
  const { rows } = await server.sql('admin', database, 'SHOW server_version');
  console.log(`${machineLine()}, PostgreSQL ${rows[0].server_version}`);
  await server.addRoles('large', 'small', ...PEOPLE);
  newMachine('admin');
  await firstAndIdleSync();
  await manyAtOnce();
  await hooksWhileDown();
} finally {
  await server.remove();
}
