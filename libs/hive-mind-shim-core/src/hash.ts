const FNV_OFFSET = 0x6c62272e07bb014262b821756295c58dn;
const FNV_PRIME = 0x1000000000000000000013bn;

/**
 * 128-bit FNV-1a over UTF-16 units, as hex. Stored uids depend on it, so it can never change.
 * It names things and guards nothing; loading node:crypto would cost every hook several milliseconds.
 */
export function stableHash(text: string): string {
  let hash = FNV_OFFSET;
  for (let i = 0; i < text.length; i++) {
    hash = BigInt.asUintN(128, (hash ^ BigInt(text.charCodeAt(i))) * FNV_PRIME);
  }
  return hash.toString(16).padStart(32, '0');
}
