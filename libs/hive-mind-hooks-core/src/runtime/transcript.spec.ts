import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readTail } from './read-tail.js';
import { readLastTurn, transcriptLines } from './transcript.js';

const context = { readFile: async (...args: Parameters<typeof readTail>) => readTail(...args) } as never;

function transcript(lines: object[]) {
  const path = join(mkdtempSync(join(tmpdir(), 'transcript-')), 'session.jsonl');
  writeFileSync(path, lines.map((line) => JSON.stringify(line)).join('\n'));
  return path;
}

const output = (kilobytes: number) => Array(kilobytes).fill({ output: 'é'.repeat(500) });

it.each([1, 300])('finds the whole of a last turn of %i KB in a long transcript', async (size) => {
  const path = transcript([{ prompt: 'earlier' }, ...output(2000), { prompt: 'last' }, ...output(size)]);

  expect(await readLastTurn(path, context, (line) => 'prompt' in (line as object))).toEqual({
    prompt: { prompt: 'last' },
    lines: output(size),
  });
});

it("finds each of a turn's edits once, in the first and the last line too", async () => {
  const edit = (turn: string, file: string) => ({ turn, again: turn, edited: file });
  const edits = [edit('t-2', 'größe.ts'), edit('t-2', 'b.ts')];
  const transcript_path = transcript([
    edits[0],
    edit('t-1', 'a.ts'),
    { turn: 't-2' },
    ...output(300),
    edits[1],
  ]);

  expect(await transcriptLines({ transcript_path }, context, ['t-2', '"edited"'])).toEqual(edits);
});
