/** A note's words without those that only make it a rule or a decision. Any other word, however small, can reverse it. */
export function gist(text: string): string[] {
  const framing =
    /\b(?:from now on|going forward|in (?:the )?future|in this (?:project|repo|codebase)|in all (?:of )?my projects|(?:we |i )?decided (?:to|on)|remember(?: that)?|make sure to|(?:we|you) (?:should |must )?(?=always|never|use)|always|please|ever|the|an?)\b/g;
  const plain = text.toLowerCase().replace(/\b(?:don['’]?t|do not)\b/g, 'never');
  return plain
    .replace(framing, ' ')
    .split(/[\s,.:;!"`]+/)
    .filter(Boolean);
}
