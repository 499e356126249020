import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const HOST_VARIABLES =
  /^(HIVE_MIND|WAGGLE|CLAUDE|CODEX|CURSOR|HERMES|OPENCLAW|OPENCODE|GEMINI|QWEN|COPILOT|DEVIN|CHISEL|GROK|WORKSPACE_FOLDER_PATHS|PI_|KILO|CLINE|FACTORY|DROID|XDG|ANTHROPIC|OPENAI|PG)/;

/** Jest's global setup: even a test that forgets its scratch home cannot reach the real one. */
export default function sandbox() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'hive-mind-test-')));
  const home = join(root, 'home');
  mkdirSync(home);
  for (const name of Object.keys(process.env)) {
    if (HOST_VARIABLES.test(name)) Reflect.deleteProperty(process.env, name);
  }
  Object.assign(process.env, { HOME: home, USERPROFILE: home, TMPDIR: root, TEMP: root, TMP: root });
  process.on('exit', () => {
    try {
      rmSync(root, { recursive: true, force: true });
    } catch {
      // A detached job of the last test is still writing there, which is no failure.
    }
  });
}
