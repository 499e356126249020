/** `npm run test:faults` runs every fault at its full count, and `npm test` a few of each. */
export const isFull = process.env.FAULTS === 'full';

export const scaled = <T>(quick: T, full: T): T => (isFull ? full : quick);

export const upTo = (count: number): number[] => Array.from({ length: count }, (_, i) => i);

/** Prints what a full run counted. */
export function report(line: string): void {
  if (isFull) process.stderr.write(`    ${line}\n`);
}
