import { FAKE_KEY, type Rig } from './types.js';
import { geminiContent } from './wire-formats.js';
import { withFiles } from './with-files.js';

// With a base URL set, Gemini CLI 0.72.0 exits 41 unless a settings file names the auth type.
const SETTINGS = {
  security: { auth: { selectedType: 'gemini-api-key' } },
  privacy: { usageStatisticsEnabled: false },
};

export const geminiCli: Rig = {
  wire: geminiContent,
  features: ['resume', 'edit'],
  connect: (url) => ({
    // An untrusted folder turns off the user's hooks too.
    env: {
      GEMINI_API_KEY: FAKE_KEY,
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_MODEL: 'gemini-2.5-flash',
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
    },
    config: { '.gemini/settings.json': JSON.stringify(SETTINGS) },
  }),
  createFile: (path) => ({ tool: 'write_file', input: { file_path: path, content: 'hello\n' } }),
  // As the project's settings, because the home's are where the hooks live.
  drive: ({ cwd, prompt, resume, edit, args = [] }, host) =>
    withFiles(cwd, host.config, () =>
      host.run([
        ...['-p', prompt],
        ...(edit ? ['--approval-mode', 'auto_edit'] : []),
        ...(resume ? ['--resume', 'latest'] : []),
        ...args,
      ]),
    ),
};
