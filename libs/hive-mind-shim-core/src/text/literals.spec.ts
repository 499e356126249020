import fc from 'fast-check';
import { containedIn, containsAny } from './literals.js';

test('a list finds the same literals on its first search as on its thousandth', () => {
  const literals = ['ab', 'abc', 'bc', 'c.', '(a', ' a ', 'a a', '密码', '🔴', '\\'];
  const list = literals.join('|');
  const pieces = fc.constantFrom('a', 'b', 'c', '.', '(', ' ', '|', '密', '码', '🔴', '\\');
  fc.assert(
    fc.property(fc.string({ unit: pieces, maxLength: 12 }), (text) => {
      const expected = literals.filter((literal) => text.includes(literal));
      expect(containedIn(text, list)).toEqual(expected);
      expect(containsAny(text, list)).toBe(expected.length > 0);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
