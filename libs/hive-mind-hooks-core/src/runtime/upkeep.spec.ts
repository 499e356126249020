import { learnWithModel } from './upkeep.js';

it('counts the turns for the learning model anew after one that it must not see', async () => {
  const session = { unlearnt: 4 };
  await learnWithModel({ settings: { learningExtraction: false }, session } as never);
  expect(session.unlearnt).toBe(0);
});
