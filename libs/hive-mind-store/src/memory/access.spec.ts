import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { project, scratchFolder } from '../store.support.js';
import { settingsAt } from './access.js';

it('turns learning and signals off while a session visits a folder that forbids them', () => {
  const [dataDir, cwd, visited] = [scratchFolder(), scratchFolder(), scratchFolder()];
  const set = (value: boolean) => JSON.stringify({ learningExtraction: value, signalEmit: value });
  writeFileSync(join(dataDir, 'config.json'), set(true));
  writeFileSync(join(visited, '.hive-mind.json'), set(false));
  const place = { dataDir, cwd, project };
  expect(settingsAt(place, {})).toMatchObject({ learningExtraction: true, signalEmit: true });
  expect(settingsAt({ ...place, visiting: [{ cwd: visited, project }] }, {})).toMatchObject({
    learningExtraction: false,
    signalEmit: false,
  });
});
