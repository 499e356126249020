import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { project, scratchFolder } from '../store.support.js';
import { settingsAt } from './access.js';

it('sends nothing to a learning model or a sidecar from a visited folder that forbids it', () => {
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
