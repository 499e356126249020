import { summarizeTurn } from './summarize.js';

const background = Array.from({ length: 20 }, (_, n) => `Module ${n} reads its settings when it starts.`);

describe('summarizeTurn', () => {
  it('returns a short text whole, on one line', () => {
    expect(summarizeTurn(' Sure!\n\nUse  pnpm. ')).toBe('Sure! Use pnpm.');
  });

  it.each([0, 10, 20])('keeps a conclusion that stands at sentence %i', (position) => {
    for (const conclusion of [
      'The root cause is a stale lock, e.g. after a crash.',
      "Let's go with Postgres.",
      '\n## Decision\nQueues stay in Redis.',
    ]) {
      const summary = summarizeTurn(background.toSpliced(position, 0, conclusion).join(' '));
      expect(summary).toContain(conclusion.split('\n').at(-1));
      expect(summary.length).toBeLessThanOrEqual(400);
    }
  });

  it('drops pleasantries, narration, code and offers, and keeps the order', () => {
    const reply = `Great question! Okay, let me find the root cause.\nThe cache is cold.\n\`\`\`ts\n${'warm();\n'.repeat(80)}\`\`\`\n- **The fix** is to warm it.\nWould you like me to add tests?`;
    expect(summarizeTurn(reply)).toBe('The cache is cold. The fix is to warm it.');
  });

  it('finds the conclusion in Chinese text', () => {
    const filler = Array.from({ length: 40 }, (_, n) => `模块${n}读取配置。`).join('');
    expect(summarizeTurn(`${filler}结论是使用队列。${filler}`, { maxChars: 40 })).toContain(
      '结论是使用队列。',
    );
  });

  it.each(['```\ncode\n', 'Let me look. ', 'x', '😀', '. '])('says something about a flood of %j', (unit) => {
    const summary = summarizeTurn(unit.repeat(50_000), { maxChars: 50 });
    expect(summary).toMatch(/^.{1,50}$/);
  });
});

it('keeps a cause and its remedy from the middle of a long reply', () => {
  const aside = (from: number) =>
    Array.from({ length: 6 }, (_, i) => `Module ${from + i} reads its rows in the usual order.`).join(' ');
  const finding =
    'The job crawls because an index was dropped. Recreating it takes the job from 50 minutes to 2.';
  expect(summarizeTurn([aside(0), finding, aside(6)].join('\n\n'))).toContain(finding);
});
