import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { CLI, scratchHome, type ScratchHome } from '@waggle/hive-mind-testing';

export const machineLine = (): string =>
  `${cpus().length} cores, ${cpus()[0]?.model}, ${process.platform}, Node ${process.version}`;

const roots: string[] = [];
process.on('exit', () => roots.forEach((root) => rmSync(root, { recursive: true, force: true })));

/** A scratch home that is removed when the benchmark ends. */
export function benchHome(): ScratchHome {
  const box = scratchHome();
  roots.push(box.root);
  return box;
}

export function runCli(box: ScratchHome, args: string[], cwd = box.home, cli = CLI): string {
  const { status, stdout, stderr } = spawnSync(process.execPath, [cli, ...args], {
    cwd,
    env: box.env,
    encoding: 'utf8',
    maxBuffer: 1 << 30,
  });
  if (status !== 0) throw new Error(`hive-mind ${args.join(' ')} failed: ${stderr}`);
  return stdout;
}

export interface Launch {
  argv: [string, ...string[]];
  input?: string;
}

export const BARE_NODE: Launch = { argv: [process.execPath, '-e', '0'] };

/** A hook's command, run as a host runs it. */
export const viaShell = (command: string, payload: unknown): Launch => ({
  argv: ['/bin/sh', '-c', command],
  input: JSON.stringify(payload),
});

/** Wall time of the whole process in the scratch environment, which has no NODE_EXTRA_CA_CERTS. */
export function timeLaunch(
  box: ScratchHome,
  { argv: [program, ...args], input }: Launch,
): { ms: number; stdout: string } {
  const bytes = input === undefined ? undefined : Buffer.from(input);
  const started = performance.now();
  const { status, stdout } = spawnSync(program, args, { env: box.env, cwd: box.home, input: bytes });
  const ms = performance.now() - started;
  if (status !== 0) throw new Error(`${program} exited with ${status}`);
  return { ms, stdout: stdout.toString() };
}

// Python's resource module reports on a finished child, which Node cannot.
const PEAK =
  'import resource as r,subprocess as s,sys;s.run(sys.argv[1:],stdout=s.DEVNULL);print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)';

/** Peak resident memory in MB, where there is a python3 to measure it. */
export function peakMemory(box: ScratchHome, { argv, input }: Launch): number | undefined {
  if (!existsSync('/usr/bin/python3')) return undefined;
  const { stdout } = timeLaunch(box, { argv: ['/usr/bin/python3', '-c', PEAK, ...argv], input });
  return Number(stdout) / (process.platform === 'darwin' ? 1024 ** 2 : 1024);
}

export function quantile(values: readonly number[], fraction: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(fraction * values.length) - 1] ?? NaN;
}

export function importFrames(box: ScratchHome, frames: readonly object[]): void {
  runCli(box, ['import', box.write('frames.jsonl', frames.map((frame) => JSON.stringify(frame)).join('\n'))]);
}

export const mean = (values: readonly (number | boolean)[]): number =>
  values.reduce<number>((sum, value) => sum + Number(value), 0) / values.length;

export const percent = (values: readonly (number | boolean)[]): number =>
  Number((100 * mean(values)).toFixed(1));

export const fixturePath = (name: string): string =>
  fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url));

export const readJsonLines = <Row>(path: string): Row[] =>
  readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

export const readFixture = <Row>(name: string): Row[] => readJsonLines(fixturePath(`${name}.jsonl`));

/** Times launches one after another, from a small process. */
export function timeInTurn(
  box: ScratchHome,
  launches: readonly Launch[],
): { ms: number; printed: boolean }[] {
  const jobs = launches.map(({ argv, input }, i) => ({
    argv,
    inputFile: input && box.write(`inputs/${i}`, input),
  }));
  const driver = fileURLToPath(new URL('driver.mjs', import.meta.url));
  return JSON.parse(
    timeLaunch(box, { argv: [process.execPath, driver], input: JSON.stringify(jobs) }).stdout,
  );
}

export const share = (results: boolean[]): string =>
  `${results.filter(Boolean).length} of ${results.length}, ${percent(results)}%`;
