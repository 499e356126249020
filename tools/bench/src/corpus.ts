import { makeFrame, type NewFrame, type Project } from '@waggle/hive-mind-shim-core';
import { openStore, saveFrame } from '@waggle/hive-mind-store';

const COMMON =
  `the a to of and in is it that for we this with on be so now not was are as but from by if when you`.split(
    ' ',
  );
const TECHNICAL =
  `test file function error change add fix use run build type return call value code update check data user request
  config import module server client query cache index schema handler route token session retry timeout queue worker deploy
  migration column table branch commit merge lint format component render state props hook event listener stream buffer
  parser encoder socket thread lock memory leak flaky mock fixture snapshot endpoint header payload response status`.split(
    /\s+/,
  );
const SYLLABLES = 'ba con de fi gra hu jo ka lim mo nu pre qui ro sta ti ul ver wo xen'.split(' ');
const VOCABULARY = 60_000;

const termAt = (rank: number): string =>
  TECHNICAL[rank] ?? [...rank.toString(20)].map((digit) => SYLLABLES[parseInt(digit, 20)]).join('');

/** The corpus's words as a tokenizer of the usual size would have them: the rarer half come in pieces. */
export const corpusTokens = (): string[] => [
  ...new Set([
    ...COMMON,
    ...Array.from({ length: VOCABULARY / 2 }, (_, rank) => termAt(rank)),
    ...[...SYLLABLES, ...TECHNICAL].map((piece) => `##${piece}`),
  ]),
];

export interface Corpus {
  prompt(): string;
  reply(): string;
}

/** Seeded text shaped like a coding session: Zipf-distributed words, identifiers, paths, Markdown and code. */
export function corpus(seed: number): Corpus {
  let state = seed;
  const random = (): number => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const pick = (words: string[]): string => words[Math.floor(random() * words.length)] ?? '';
  const term = (): string => termAt(Math.floor(VOCABULARY ** random()) - 1);
  function word(): string {
    const roll = random();
    if (roll < 0.45) return pick(COMMON);
    if (roll < 0.95) return term();
    return roll < 0.98
      ? `\`${term()}${term().replace(/^./, (first) => first.toUpperCase())}\``
      : `src/${term()}/${term()}.ts`;
  }
  const sentence = (): string => `We ${Array.from({ length: 8 + random() * 12 }, word).join(' ')}.`;
  const paragraph = (most: number): string => Array.from({ length: 1 + random() * most }, sentence).join(' ');
  const code = (): string => `\`\`\`ts\nconst ${term()} = await ${term()}(${term()});\n\`\`\``;
  return {
    prompt: () => paragraph(3),
    reply: () =>
      [paragraph(4), random() < 0.3 ? code() : `- ${sentence()} — ${term()}`, paragraph(3)].join('\n\n'),
  };
}

const TURNS_IN_BATCH = 5000;
const TURNS_IN_SESSION = 10;
const YEAR_MS = 365 * 86_400_000;

/** A year of turns, in batches. Half of the sessions are in `project`, the rest in `others`. */
export function* yearOfTurns(
  frames: number,
  project: Project,
  { seed = 1, others = 20 } = {},
): Generator<NewFrame[]> {
  const text = corpus(seed);
  const start = Date.now() - YEAR_MS;
  function framesOf(turn: number): NewFrame[] {
    const session = Math.floor(turn / TURNS_IN_SESSION);
    const shared = {
      tool: session % 3 ? 'claude-code' : 'codex',
      session: `session-${seed}-${session}`,
      project:
        others && session % 2
          ? { key: `example.com/acme/service-${Math.floor(session / 2) % others}` }
          : project,
      created_at: new Date(start + (2 * turn * YEAR_MS) / frames).toISOString(),
    };
    const prompt = makeFrame({ ...shared, kind: 'prompt', importance: 'temporary', content: text.prompt() });
    return [
      prompt,
      makeFrame({
        ...shared,
        kind: 'reply',
        importance: 'important',
        content: text.reply(),
        parent: prompt.uid,
      }),
    ];
  }
  for (let first = 0; first < frames / 2; first += TURNS_IN_BATCH) {
    const length = Math.ceil(Math.min(TURNS_IN_BATCH, frames / 2 - first));
    yield Array.from({ length }, (_, turn) => framesOf(first + turn)).flat();
  }
}

export function fillStore(dataDir: string, ...turns: Parameters<typeof yearOfTurns>): void {
  const store = openStore(dataDir);
  store.db.exec('PRAGMA cache_size = -200000');
  for (const batch of yearOfTurns(...turns))
    store.db.transaction(() => batch.forEach((frame) => saveFrame(store, frame)));
  store.close();
}
