// Times the launches that it reads from stdin. It is a small process of its own because forking a large one,
// such as a benchmark that has just filled a store, adds the same cost to hook and baseline and flatters the ratio.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';

const results = JSON.parse(readFileSync(0, 'utf8')).map(({ argv: [program, ...args], inputFile }) => {
  const input = inputFile && readFileSync(inputFile);
  const started = performance.now();
  const { status, stdout } = spawnSync(program, args, { input });
  const ms = performance.now() - started;
  if (status !== 0) throw new Error(`${program} exited with ${status}`);
  return { ms, printed: stdout.length > 0 };
});
writeFileSync(1, JSON.stringify(results));
