import { spawn } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { freePort, scratchHome } from '@waggle/hive-mind-testing';
import { supplies } from './user.support.js';

/** A Verdaccio on loopback. It has no uplink, so it holds what was published to it and nothing else. */
export async function startRegistry() {
  const box = scratchHome();
  const address = `127.0.0.1:${await freePort()}`;
  const scope = box.folder('storage/@waggle');
  const config = {
    storage: box.folder('storage'),
    listen: address,
    max_body_size: '50mb',
    web: { enable: false },
    uplinks: {},
    packages: { '@waggle/*': { access: '$all', publish: '$all' } },
    log: { type: 'stdout', format: 'pretty', level: 'warn' },
  };
  const args = [join(supplies.programs, 'verdaccio'), '-c', box.write('config.yaml', JSON.stringify(config))];
  const child = spawn(process.execPath, args, { env: box.env, stdio: ['ignore', 'pipe', 'inherit'] });
  await new Promise((listening, failed) => {
    createInterface(child.stdout).on('line', (line) => line.includes(address) && listening(line));
    child.on('exit', () => failed(new Error('Verdaccio did not start.')));
  });
  return {
    url: `http://${address}/`,
    /** Every tarball that has been published. */
    tarballs: () =>
      readdirSync(scope, { recursive: true, encoding: 'utf8' })
        .filter((file) => file.endsWith('.tgz'))
        .map((file) => join(scope, file)),
    stop: () => void child.kill(),
  };
}
