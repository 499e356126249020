import fc from 'fast-check';
import { stableHash } from './hash.js';

function fnv1a128(text: string) {
  let hash = 0x6c62272e07bb014262b821756295c58dn;
  for (let i = 0; i < text.length; i++)
    hash = BigInt.asUintN(128, (hash ^ BigInt(text.charCodeAt(i))) * (2n ** 88n + 315n));
  return hash.toString(16).padStart(32, '0');
}

it('gives every text the id that earlier releases gave it', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 200 }), (text) => stableHash(text) === fnv1a128(text)),
    { seed: 1, numRuns: 500 },
  );
});
