import { FAKE_KEY, type Rig } from './types.js';
import { openaiChat } from './wire-formats.js';

export const mockSettings = (url: string): object => ({
  model: 'mock/mock-model',
  enabled_providers: ['mock'],
  provider: {
    mock: {
      npm: '@ai-sdk/openai-compatible',
      options: { baseURL: `${url}/v1`, apiKey: FAKE_KEY },
      models: { 'mock-model': { name: 'mock-model' } },
    },
  },
});

/** In OpenCode 1.19.5 a new session's first request is for its title, not the turn. */
export const opencode: Rig = {
  wire: openaiChat,
  features: ['resume', 'edit'],
  connect: (url) => ({
    env: {
      // Given a plugin, it first tries to install its SDK, which takes 70 s to fail without these.
      npm_config_offline: 'true',
      npm_config_fetch_retries: '0',
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      OPENCODE_CONFIG_CONTENT: JSON.stringify(mockSettings(url)),
    },
  }),
  createFile: (path) => ({ tool: 'write', input: { filePath: path, content: 'hello\n' } }),
  drive: ({ prompt, resume, args = [] }, host) =>
    host.run(['run', ...(resume ? ['--continue'] : []), ...args, prompt]),
};
