import { FAKE_KEY, type Rig } from './types.js';
import { openaiChat } from './wire-formats.js';

/** Qwen Code 0.24.4 has a memory of its own, which can send one more request after the turn. */
export const qwenCode: Rig = {
  wire: openaiChat,
  features: ['resume', 'edit'],
  connect: (url) => ({
    env: { OPENAI_API_KEY: FAKE_KEY, OPENAI_BASE_URL: `${url}/v1`, OPENAI_MODEL: 'mock-model' },
    args: ['--auth-type', 'openai'],
    config: { '.qwen/settings.json': JSON.stringify({ security: { auth: { selectedType: 'openai' } } }) },
  }),
  createFile: (path) => ({ tool: 'write_file', input: { file_path: path, content: 'hello\n' } }),
  drive: ({ prompt, resume, edit, args = [] }, host) =>
    host.run([
      ...[...host.args, '-p', prompt],
      ...(edit ? ['--approval-mode', 'auto-edit'] : []),
      ...(resume ? ['--continue'] : []),
      ...args,
    ]),
};
