import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openSession } from './session-state.js';

it.each(['start', 'prompt'])('keeps what two hooks side by side know, when the %s ends last', (last) => {
  const dataDir = mkdtempSync(join(tmpdir(), 'session-'));
  const open = () => openSession(dataDir, 'tool', 'one');
  const [start, prompt] = [open(), open()];
  Object.assign(start.session, { home: { project: { key: 'api' }, keptOut: false }, seen: [7] });
  Object.assign(prompt.session, { briefed: true, said: [8], prompts: 1 });
  for (const { save } of last === 'start' ? [prompt, start] : [start, prompt]) save();
  expect(open().session).toMatchObject({ briefed: true, said: [8], seen: [7], prompts: 1 });
});
