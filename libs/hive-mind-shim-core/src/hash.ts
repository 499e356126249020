// The offset basis, in limbs of 22 bits from the lowest: the prime is 2^88 + 315, and 88 is four limbs.
const OFFSET: [number, number, number, number, number, number] = [
  0x15c58d, 0x5d58a, 0x262b82, 0x2ec050, 0x272e07, 0x1b188,
];
const LIMB = 0x3fffff;

/**
 * 128-bit FNV-1a over UTF-16 units, as hex. Stored uids depend on it, so it can never change.
 * It names things and guards nothing; loading node:crypto would cost every hook several milliseconds.
 */
export function stableHash(text: string): string {
  let [a, b, c, d, e, f] = OFFSET;
  for (let i = 0; i < text.length; i++) {
    const low = a ^ text.charCodeAt(i);
    const second = b;
    a = low * 315;
    b = b * 315 + (a >>> 22);
    c = c * 315 + (b >>> 22);
    d = d * 315 + (c >>> 22);
    e = e * 315 + (d >>> 22) + low;
    f = (f * 315 + (e >>> 22) + second) & 0x3ffff;
    a &= LIMB;
    b &= LIMB;
    c &= LIMB;
    d &= LIMB;
    e &= LIMB;
  }
  const hex = (high: number, low: number, highDigits: number): string =>
    (high >>> 2).toString(16).padStart(highDigits, '0') +
    (((high & 3) << 22) | low).toString(16).padStart(6, '0');
  return hex(f, e, 4) + hex(d, c, 5) + hex(b, a, 5);
}
