// How well standing rules are heard, on model-labelled prompts.
import { join } from 'node:path';
import { findLearnings } from '@waggle/hive-mind-store/internal';
import { percent, readFixture, readJsonLines, share } from './measure.js';

interface Labelled {
  prompt: string;
  rule: boolean;
  /** The labeller could not tell. It counts as no rule. */
  doubtful?: boolean;
}

export const tuningPrompts = (): Labelled[] =>
  ['rule-prompts', 'rule-prompts-tuning', 'rule-prompts-varied'].flatMap((name) =>
    readFixture<Labelled>(name),
  );

function score(prompts: readonly Labelled[]): object {
  const rows = prompts.map((row) => {
    const rules = findLearnings('prompt', row.prompt).filter(({ category }) => category === 'rule');
    const proposed = rules.filter(({ doubtful }) => doubtful).length;
    return { ...row, accepted: rules.length > proposed, proposed };
  });
  const [lasting, accepted] = [rows.filter(({ rule }) => rule), rows.filter((row) => row.accepted)];
  return {
    prompts: rows.length,
    'rules accepted': share(lasting.map((row) => row.accepted)),
    'accepted or proposed': `${percent(lasting.map((row) => row.accepted || row.proposed > 0))}%`,
    'accepted that are real': share(accepted.map(({ rule }) => rule)),
    'accepted, labelled doubtful': accepted.filter(({ doubtful }) => doubtful).length,
    'inbox items': rows.reduce((sum, { proposed }) => sum + proposed, 0),
  };
}

/** Each distinct prompt of the real sessions, once. */
export function realPrompts(folder: string, projects: readonly string[]): Labelled[] {
  const labels = readFixture<{ project: string; uid: string; verdict: string }>('real-sessions/rules');
  return projects.flatMap((project) => {
    const verdicts = new Map<string, string | undefined>();
    for (const { uid, kind, content } of readJsonLines<Record<'uid' | 'kind' | 'content', string>>(
      join(folder, `${project}.jsonl`),
    )) {
      const label = labels.find((one) => one.project === project && one.uid === uid);
      if (kind === 'prompt') verdicts.set(content, label?.verdict ?? verdicts.get(content));
    }
    return [...verdicts].map(([prompt, verdict]) => ({
      prompt,
      rule: verdict === 'lasting',
      doubtful: verdict === 'doubtful',
    }));
  });
}

export function benchRules(real: readonly Labelled[]): void {
  console.log('\nStanding rules (model-labelled)');
  console.table({
    'held out': score(readFixture('rule-prompts-held-out')),
    tuning: score(tuningPrompts()),
    ...(real.length > 0 && { 'real sessions, tuned on': score(real) }),
  });
}
