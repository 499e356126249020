import { join } from 'node:path';
import { FAKE_KEY, type Rig } from './types.js';
import { openaiChat } from './wire-formats.js';
import { withFiles } from './with-files.js';

/** An extension given by its path names the model, so Pi's own folder is never written. */
const EXTENSION = 'tmp/pi-provider.js';

const provider = (url: string): object => ({
  api: 'openai-completions',
  baseUrl: `${url}/v1`,
  apiKey: FAKE_KEY,
  models: [
    {
      id: 'mock-model',
      name: 'mock-model',
      reasoning: false,
      input: ['text'],
      contextWindow: 128_000,
      maxTokens: 4096,
      cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    },
  ],
});

export const pi: Rig = {
  wire: openaiChat,
  features: ['resume', 'edit'],
  connect: (url, home) => ({
    env: { PI_OFFLINE: '1' },
    args: ['-e', join(home, EXTENSION), '--model', 'mock/mock-model'],
    config: {
      [EXTENSION]: `export default (pi) => pi.registerProvider('mock', ${JSON.stringify(provider(url))});\n`,
    },
  }),
  createFile: (path) => ({ tool: 'write', input: { path, content: 'hello\n' } }),
  drive: ({ home, prompt, resume, args = [] }, host) =>
    withFiles(home, host.config, () =>
      host.run([...host.args, ...(resume ? ['--continue'] : []), ...[...args, '-p', prompt]]),
    ),
};
