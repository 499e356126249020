import { FAKE_KEY, type Rig } from './types.js';
import { openaiChat } from './wire-formats.js';

export const hermes: Rig = {
  wire: openaiChat,
  features: ['resume', 'edit'],
  connect: (url) => ({
    // Hermes 0.19.0 would otherwise download a scanner for commands.
    env: { CUSTOM_BASE_URL: `${url}/v1`, OPENAI_API_KEY: FAKE_KEY, TIRITH_ENABLED: 'false' },
    args: ['--provider', 'custom', '-m', 'mock-model'],
  }),
  createFile: (path) => ({ tool: 'write_file', input: { path, content: 'hello\n' } }),
  drive: ({ prompt, resume, args = [] }, host) =>
    host.run([
      ...['chat', '-Q', ...host.args],
      ...(resume ? ['--continue'] : []),
      ...[...args, '-q', prompt],
    ]),
};
