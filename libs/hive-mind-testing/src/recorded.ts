// The files that the real hosts wrote, in a home at /home/dev with the project /home/dev/shop.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openDatabase } from '@waggle/hive-mind-store/internal';
import type { ScratchHome } from './scratch-home.js';

const RECORDED = fileURLToPath(
  new URL('../../../apps/hive-mind-cli/fixtures/recorded', import.meta.url).href,
);

const DATA_FOLDERS: Record<string, string> = {
  'claude-code': '.claude',
  codex: '.codex',
  'gemini-cli': '.gemini',
  'qwen-code': '.qwen',
  'copilot-cli': '.copilot',
  opencode: '.local/share/opencode',
  openclaw: '.openclaw',
  hermes: '.hermes',
  cursor: '.cursor',
  devin: '.local/share/devin',
  pi: '.pi/agent',
  kilo: '.local/share/kilo',
  cline: '.cline/data',
  droid: '.factory',
};

const readSample = (box: ScratchHome, path: string): string =>
  readFileSync(join(RECORDED, path), 'utf8').replaceAll('/home/dev', box.home);

/** Makes or changes a host's database. */
export function runSql(box: ScratchHome, path: string, sql: string): string {
  box.folder(dirname(path));
  const database = openDatabase(join(box.home, path));
  database.exec(sql);
  database.close();
  return join(box.home, path);
}

/** Puts a sample, such as `codex/interactive`, where its host keeps it. A `.sql` file becomes its database. */
export function putSample(
  box: ScratchHome,
  sample: string,
  change = (text: string, _file: string) => text,
): void {
  const folder = DATA_FOLDERS[dirname(sample)] ?? '';
  for (const file of readdirSync(join(RECORDED, sample), { recursive: true }).map(String).sort()) {
    if (file === 'hooks.jsonl' || !statSync(join(RECORDED, sample, file)).isFile()) continue;
    const [path, text] = [join(folder, file), change(readSample(box, join(sample, file)), file)];
    if (file.endsWith('.sql')) runSql(box, path.slice(0, -'.sql'.length), text);
    else box.write(path, text);
  }
}

/** The hook calls that went with a sample. */
export const hookCallsOf = (
  box: ScratchHome,
  sample: string,
): { step: string; event: string; payload: object }[] =>
  readSample(box, `${sample}/hooks.jsonl`)
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
