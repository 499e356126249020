// Fits the weights by which rules are heard, and writes them to the store's `learn/fitted.ts`:
//   npx tsx --conditions=@hive-mind/source tools/bench/src/fit-rules.ts <folder of sessions> <project>...
// It never reads the held-out prompts.
import { writeFileSync } from 'node:fs';
import { signsInPrompt } from '@waggle/hive-mind-store/internal';
import { percent } from './measure.js';
import { realPrompts, tuningPrompts } from './rules.js';

const FIT = {
  /** How hard weights are drawn towards nothing: in proportion, and by a constant that drops the idle ones. */
  l2: 2,
  l1: 0.8,
  /** A sign in fewer sentences would only serve those. */
  minSentences: 5,
  minWeight: 0.02,
  /** What a real prompt counts for beside a model-written one. */
  real: 3,
  steps: 400,
  rate: 0.7,
  folds: 5,
};
const TARGET = new URL('../../../libs/hive-mind-store/src/learn/fitted.ts', import.meta.url);

type Signs = ReturnType<typeof signsInPrompt>[number];
type Weights = Map<string, number>;
interface Example {
  sentences: Signs[];
  rule: boolean;
  isReal: boolean;
}

/** Prompts are labelled, and sentences are not, so a prompt is judged by its weightiest sentence. */
function weightiest({ sentences }: Example, weights: Weights): { signs?: Signs; odds: number } {
  let best: ReturnType<typeof weightiest> = { odds: -Infinity };
  for (const signs of sentences) {
    let odds = 0;
    for (const [sign, strength] of signs) odds += strength * (weights.get(sign) ?? 0);
    if (odds > best.odds) best = { signs, odds };
  }
  return best;
}

const add = (sums: Weights, sign: string, amount: number): Weights =>
  sums.set(sign, (sums.get(sign) ?? 0) + amount);

/** Logistic regression by AdaGrad. */
function fit(examples: readonly Example[]): Weights {
  const [seen, weights, squares]: [Weights, Weights, Weights] = [new Map(), new Map(), new Map()];
  for (const signs of examples.flatMap(({ sentences }) => sentences))
    for (const sign of signs.keys()) add(seen, sign, 1);
  for (const [sign, count] of seen) if (count >= FIT.minSentences) weights.set(sign, 0);
  for (let step = 0; step < FIT.steps; step++) {
    const slopes: Weights = new Map();
    for (const example of examples) {
      const { signs = [], odds } = weightiest(example, weights);
      const error = (1 / (1 + Math.exp(-odds)) - Number(example.rule)) * (example.isReal ? FIT.real : 1);
      for (const [sign, strength] of signs) add(slopes, sign, error * strength);
    }
    for (const [sign, weight] of weights) {
      const slope = (slopes.get(sign) ?? 0) + FIT.l2 * weight;
      const rate = FIT.rate / Math.sqrt(1 + (add(squares, sign, slope ** 2).get(sign) ?? 0));
      const moved = weight - rate * slope;
      weights.set(sign, Math.sign(moved) * Math.max(0, Math.abs(moved) - rate * FIT.l1));
    }
  }
  return weights;
}

/** Of the weights alone: rules in other languages, and those that ask for a rule, are heard without them. */
function crossValidate(examples: readonly Example[]): void {
  const judged = Array.from({ length: FIT.folds }).flatMap((_, fold) => {
    const weights = fit(examples.filter((_, i) => i % FIT.folds !== fold));
    return examples
      .filter((_, i) => i % FIT.folds === fold)
      .map((one) => ({ ...one, ...weightiest(one, weights) }));
  });
  console.table(
    [false, true].flatMap((real) =>
      [0, 0.5, 1].map((from) => {
        const rows = judged.filter(({ isReal }) => isReal === real);
        return {
          real,
          'from log-odds': from,
          'rules accepted, %': percent(rows.filter(({ rule }) => rule).map(({ odds }) => odds >= from)),
          'accepted that are real, %': percent(
            rows.filter(({ odds }) => odds >= from).map(({ rule }) => rule),
          ),
        };
      }),
    ),
  );
}

function sourceOf(weights: Weights): string {
  const entries = [...weights]
    .filter(([, weight]) => Math.abs(weight) >= FIT.minWeight)
    .sort(([, a], [, b]) => b - a)
    .map(([sign, weight]) => ` ${sign}=${weight.toFixed(2)}`);
  const lines = entries.join('').match(/.{1,100}(?= |$)/g) ?? [];
  return `// Written by tools/bench/src/fit-rules.ts. Run it again when a sign or a word list changes.

/** What each sign adds to the log-odds of a rule. Capitals name the classes of \`shape.ts\`. */
export const FITTED =
${lines.map((line) => `  '${line}'`).join(' +\n')};
`;
}

const [folder, ...projects] = process.argv.slice(2);
if (!folder || projects.length === 0)
  throw new Error('Usage: fit-rules.ts <folder of sessions> <project>...');
const written = tuningPrompts();
const real = realPrompts(folder, projects).filter(({ doubtful }) => !doubtful);
const examples = [written, real].flatMap((rows) =>
  rows.map(({ prompt, rule }) => ({ sentences: signsInPrompt(prompt), rule, isReal: rows === real })),
);
writeFileSync(TARGET, sourceOf(fit(examples)));
crossValidate(examples);
