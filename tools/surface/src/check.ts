// Fails when anything in surface.txt has gone, or anything new is not in it yet. `--update` only ever adds.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { readTextFile } from '@waggle/hive-mind-shim-core/internal';
import { commandSurface, generatorSurface } from './command.js';
import { packageSurface, ROOT } from './packages.js';

const LIST = join(ROOT, 'tools/surface/surface.txt');

const { update } = parseArgs({ options: { update: { type: 'boolean' } } }).values;
const home = mkdtempSync(join(tmpdir(), 'hive-mind-surface-'));
const found = new Set([
  ...packageSurface(),
  ...generatorSurface(),
  ...(await commandSurface(home).finally(() => rmSync(home, { recursive: true }))),
]);
const promised = new Set(readTextFile(LIST)?.split('\n').filter(Boolean));
const gone = [...promised].filter((line) => !found.has(line));
const added = [...found].filter((line) => !promised.has(line));

function fail(message: string, lines: string[]): void {
  console.error([message, ...lines].join('\n  '));
  process.exitCode = 1;
}

if (update) writeFileSync(LIST, `${[...promised, ...added].sort().join('\n')}\n`);
else if (added.length > 0)
  fail('These are new. To promise them, run `npm run check:surface -- --update`:', added);
if (gone.length > 0) fail('These were public and have gone. Users depend on them, so bring them back:', gone);
if (!process.exitCode)
  console.log(
    `All ${found.size} public names are there${added.length > 0 ? `, ${added.length} of them new` : ''}.`,
  );
