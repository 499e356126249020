/** A fixed seed and few runs in `npm test`; a new seed, which a failure prints, and many in `npm run test:faults`. */
export const runs = (quick: number, full: number) =>
  process.env.FAULTS === 'full' ? { numRuns: full } : { numRuns: quick, seed: 5 };
