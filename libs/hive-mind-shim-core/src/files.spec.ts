import { mkdtempSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readJsonFile, writeStateFile } from './files.js';

it('reads back the latest state, whether it is shorter or longer than the last, and keeps it private', () => {
  const path = join(mkdtempSync(join(tmpdir(), 'state-')), 'new', 'state.json');
  for (const length of [900, 3, 2047, 2048, 9000, 5, 2]) {
    writeStateFile(path, JSON.stringify('é'.repeat(length)));
    expect(readJsonFile(path)).toBe('é'.repeat(length));
  }
  const { mode, ino } = statSync(path);
  writeStateFile(path, '1');
  expect([mode & 0o077, statSync(path).ino]).toEqual([0, ino]);
});
