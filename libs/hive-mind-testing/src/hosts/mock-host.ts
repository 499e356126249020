import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { installedHost } from './installed.js';
import { type Answer, type MockModel, serveModel } from './mock-model.js';
import { bareEnvironment } from './process.js';
import { type HostName, RIGS } from './rigs.js';
import type { Connection } from './types.js';

/** A running mock, and how to start the host against it. `env` is complete, with the host on its PATH. */
export interface MockedHost extends MockModel, Required<Connection> {
  bin: string;
  /** Writes the files of `config` into the home, or into another folder. */
  writeConfig(folder?: string): void;
}

/** Starts a mock model in the host's wire format. The caller stops it. */
export async function startMock(
  name: HostName,
  options: { home: string; answer: Answer },
): Promise<MockedHost> {
  const { bin, programFolders } = installedHost(name);
  const home = resolve(options.home);
  const bare = bareEnvironment(home, programFolders);
  const model = await serveModel(RIGS[name].wire, options.answer);
  const { env, args = [], config = {} } = await RIGS[name].connect(model.url, home);
  function writeConfig(folder = home): void {
    for (const [path, text] of Object.entries(config)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
  }
  return { ...model, bin, env: { ...bare, ...env }, args, config, writeConfig };
}
