import { meaningOf } from '@waggle/hive-mind-store/internal';
import { madeUpModel } from '@waggle/hive-mind-testing';
import { meant, nearest, NOTES, userWithMeaning, userWithNotes, WORDS } from './semantic.support.js';

test('a prompt in other words is answered by a hook, `search` and MCP, and an unrelated one by none', async () => {
  const { call, claude, ok } = await userWithMeaning();
  await ok('install', 'claude-code');
  const answers = async (prompt: string) =>
    [
      await ok('search', prompt),
      await call('recall_memory', { query: prompt }),
      (await claude.play('user-prompt-submit', { prompt, session: prompt })).stdout,
    ].map((text) => text.match(/car broke|the doctor|the invoice/g));
  expect(await answers('automobile failed')).toEqual(Array(3).fill(['car broke']));
  expect(await answers('airship')).toEqual([null, null, null]);
});

test('a long reply is found by the passage that answers', async () => {
  const padding = 'Send the invoice. '.repeat(60);
  const { box } = await userWithMeaning([`${padding}\n\n😀 The car broke.\n\n${padding}`]);
  const [{ text = '' } = {}] = nearest(box, 'automobile failed') ?? [];
  expect(text).toContain('The car broke.');
  expect(text.length).toBeLessThan(padding.length);
});

test('a frame that matches all of a question comes before one that matches a part', async () => {
  const { box } = await userWithMeaning(['The car.', ...NOTES]);
  const [whole, part, other] = nearest(box, 'automobile failed') ?? [];
  expect([whole?.text, part?.text]).toEqual(['The car broke.', 'The car.']);
  expect(whole?.similarity).toBeGreaterThan(0.7);
  expect(other?.similarity).toBeLessThan(0.3);
});

test('an answer counts for what its question was about, until that is forgotten', async () => {
  const { box, ok, importFrames } = await userWithMeaning([]);
  const turn = (session: string, prompt: string) => [
    { session, kind: 'prompt', content: prompt, created_at: '2026-01-01T09:00:00Z' },
    { session, kind: 'reply', content: 'It broke.', created_at: '2026-01-01T09:01:00Z' },
  ];
  await importFrames([...turn('one', 'The car?'), ...turn('two', 'The zeppelin?')]);
  const coverages = () =>
    box
      .inStore((store) => meaningOf(store, 'automobile failed')?.of([2, 4]) ?? [])
      .map(({ coverage }) => coverage);
  const [onCar = 0, onZeppelin = 0] = coverages();
  expect(onCar).toBeGreaterThan(onZeppelin + 0.2);
  await ok('forget', '1');
  expect(coverages()[0]).toBeLessThan(onZeppelin + 0.1);
});

test("another project's frames are not offered", async () => {
  const { box, importFrames } = await userWithMeaning();
  await importFrames([{ content: 'The zeppelin.', project: 'example.com/acme/air' }]);
  const found = box.inStore((store) => meaningOf(store, 'airship')?.nearest([1], 10));
  expect(found?.map(({ id }) => id).sort()).toEqual([1, 2, 3]);
});

test('an old frame is found among thousands', async () => {
  const { box } = await userWithMeaning([...NOTES, ...Array.from({ length: 2500 }, (_, i) => `Bill ${i}.`)]);
  expect(meant(box, 'physician')).toEqual(['Ask the doctor.']);
});

test('a question in a script that the model does not know is left to words', async () => {
  const { box } = await userWithMeaning([...NOTES, '車が壊れた。']);
  expect(nearest(box, '医者に聞いてください car')).toBeUndefined();
  expect(nearest(box, '?!')).toBeUndefined();
});

test('a multilingual model finds Japanese in other words, and from English', async () => {
  const { box, ok } = await userWithNotes(['車が故障した。', '医者に聞く。']);
  const words = [
    ...WORDS.slice(2),
    ['車', '自動車', 'car'],
    ['医者', '医師'],
    ['故障'],
    ['が'],
    ['した'],
    ['に'],
    ['聞く'],
  ];
  await ok('semantic', 'enable', madeUpModel(box, words, { type: 'Unigram' }));
  expect(meant(box, '医師')).toEqual(['医者に聞く。']);
  expect(meant(box, 'car')).toEqual(['車が故障した。']);
});

test('a question before a huge paste is still understood', async () => {
  const { box } = await userWithMeaning();
  expect(nearest(box, `physician ${'- '.repeat(500_000)}`)?.[0]?.text).toBe('Ask the doctor.');
});
