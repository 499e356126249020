import { fitResult } from './fit.js';

it('keeps the latest turns of a conversation that is too long, and counts the others', () => {
  const conversation = Array.from({ length: 100 }, (_, id) => ({ id, content: 'word '.repeat(100) }));
  const text = fitResult({ earlier: 3, conversation }, 5000);
  const fitted = JSON.parse(text);
  expect(text.length).toBeLessThanOrEqual(5000);
  expect([fitted.conversation.at(-1).id, fitted.earlier + fitted.conversation.length]).toEqual([99, 103]);
});
