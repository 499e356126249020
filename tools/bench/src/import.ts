// Times `hive-mind import` on generated Claude Code sessions, at two sizes to show that memory does not grow.
import { randomUUID } from 'node:crypto';
import { CLI } from '@waggle/hive-mind-testing';
import { corpus } from './corpus.js';
import { benchHome, type Launch, machineLine, peakMemory, timeLaunch } from './measure.js';

const TURNS_IN_SESSION = 50;

function measure(frames: number): object {
  const box = benchHome();
  const [cwd, text] = [box.repository('project'), corpus(1)];
  for (let written = 0; written < frames; written += 2 * TURNS_IN_SESSION) {
    const sessionId = randomUUID();
    const lines = Array.from({ length: TURNS_IN_SESSION }, (_, turn) => {
      const shared = { sessionId, cwd, timestamp: new Date(1.7e12 + (written + turn) * 1000).toISOString() };
      return [
        { ...shared, type: 'user', promptId: randomUUID(), message: { content: text.prompt() } },
        {
          ...shared,
          type: 'assistant',
          message: { id: randomUUID(), content: [{ type: 'text', text: text.reply() }] },
        },
      ];
    });
    box.write(
      `.claude/projects/project/${sessionId}.jsonl`,
      lines
        .flat()
        .map((line) => JSON.stringify(line))
        .join('\n'),
    );
  }
  const launch: Launch = { argv: [process.execPath, CLI, 'import', '--json'] };
  const { ms, stdout } = timeLaunch(box, launch);
  const memory = peakMemory({ ...box, env: { ...box.env, HIVE_MIND_DATA_DIR: box.folder('again') } }, launch);
  const { added } = JSON.parse(stdout);
  return {
    added,
    'frames a second': Math.round(added / (ms / 1000)),
    'peak MB': memory && Math.round(memory),
  };
}

console.log(machineLine());
console.table([25_000, 100_000].map(measure));
