import { fileURLToPath } from 'node:url';
import { cleanText } from '@waggle/hive-mind-shim-core';
import { FORMS } from '@waggle/hive-mind-testing';
import { buildSync } from 'esbuild';
import { benchHome, quantile, timeLaunch } from '../measure.js';

const OPENINGS = FORMS.map(([, template]) => template.replace(/¤./g, 'password').split('§', 1)[0] ?? '');

/** Each is repeated to fill a text: names without values, and values that never end. */
const HOSTILE = [
  ...OPENINGS,
  ...OPENINGS.map((opening) => opening.replaceAll('\n', ' ') + '$'),
  ...[
    'a',
    ' ',
    '"',
    '\\',
    '@',
    'key',
    'key ',
    'eyJ-',
    'sk-',
    '://a:',
    'a:@tcp(',
    'cookie:a=',
    'token=(',
    'mysql -p ',
  ],
  ...[
    'DB_PASS=',
    'a,password\n',
    'secrets:\n ',
    '密码：',
    'name: password a=b value ',
    'password is aBcDeFgHiJkLmNoP. ',
    "password='''",
  ],
];

/** In CPU time, which other programs do not stretch. */
function fastestOfThree(text: string): number {
  const times = [0, 1, 2].map(() => {
    const started = process.cpuUsage();
    cleanText(text);
    const { user, system } = process.cpuUsage(started);
    return (user + system) / 1000;
  });
  return Math.min(...times);
}

/** How much longer eight times the text takes: about 8 if the work is linear, 64 if it is quadratic. */
export function growth(): { unit: string; ms: number; times: number }[] {
  return HOSTILE.map((unit) => {
    // 64,000 characters is the most that `cleanText` scans.
    const [small = 0, large = 0] = [8000, 64_000].map((chars) =>
      fastestOfThree(`x@y ://u: password=${unit.repeat(chars / unit.length)}`.slice(0, chars)),
    );
    return { unit, ms: large, times: large / Math.max(small, 0.1) };
  });
}

const ORDINARY = {
  prompt:
    'Why does the importer retry forever when the queue is down? Look at src/import/worker.ts and fix it.',
  reply:
    'I fixed the retry loop in `src/import/worker.ts`:\n\n- It now backs off and stops after five attempts.\n' +
    '- The cache key includes the queue name, so sessions no longer collide.\n\nAll 42 tests pass.',
  'reply on signing in':
    'The auth middleware now refreshes the token before it expires, and the password is never logged.\n\n' +
    '```ts\nconst token = await getToken(user);\n```\n\nSet `API_KEY` in your environment.',
  'prompt with a secret': 'Why does this fail?\nDB_PASSWORD=Tr0ubkxpUcW npm start',
};

/** The median cost of the first `cleanText` in a new process, with V8's code cache as a hook has it. */
export function coldCost(): Record<string, number> {
  const runs = 31;
  const box = benchHome();
  const { outputFiles } = buildSync({
    stdin: {
      contents: `import { cleanText } from '@waggle/hive-mind-shim-core'; globalThis.cleanText = cleanText;`,
      resolveDir: fileURLToPath(new URL('.', import.meta.url)),
    },
    bundle: true,
    write: false,
    platform: 'node',
    conditions: ['@hive-mind/source'],
  });
  const bundle = box.write('clean.js', outputFiles[0]?.text ?? '');
  const script = box.write(
    'cold.cjs',
    `const fs = require('node:fs'), [, , bundle, cache, text] = process.argv;
     const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
     const script = new (require('node:vm').Script)(fs.readFileSync(bundle, 'utf8'), { cachedData });
     globalThis.require = require;
     const started = process.hrtime.bigint();
     script.runInThisContext();
     cleanText(text);
     const ms = Number(process.hrtime.bigint() - started) / 1e6;
     if (!cachedData) fs.writeFileSync(cache, script.createCachedData());
     console.log(ms);`,
  );
  const costs = Object.entries(ORDINARY).map(([title, text], index) => {
    const once = (): number =>
      Number(
        timeLaunch(box, { argv: [process.execPath, script, bundle, `${bundle}.${index}`, text] }).stdout,
      );
    return [title, Number(quantile(Array.from({ length: runs }, once), 0.5).toFixed(2))] as const;
  });
  return Object.fromEntries(costs);
}
