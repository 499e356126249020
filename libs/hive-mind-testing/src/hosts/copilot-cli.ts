import { FAKE_KEY, type Rig } from './types.js';
import { openaiChat } from './wire-formats.js';

export const copilotCli: Rig = {
  wire: openaiChat,
  features: ['resume', 'edit'],
  connect: (url) => ({
    env: {
      // Offline and with a provider of its own, Copilot CLI 1.0.102 needs no GitHub login.
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_PROVIDER_TYPE: 'openai',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: FAKE_KEY,
      COPILOT_MODEL: 'mock-model',
    },
  }),
  createFile: (path) => ({ tool: 'create', input: { path, file_text: 'hello\n' } }),
  drive: ({ prompt, resume, edit, args = [] }, host) =>
    host.run([
      ...['-p', prompt],
      ...(edit ? ['--allow-tool', 'write'] : []),
      ...(resume ? ['--continue'] : []),
      ...args,
    ]),
};
