import { containsAny } from './literals.js';
import { proseLines, splitSentences, wordsOf } from './sentences.js';

const HINTS =
  'critical|data loss|data-loss|data corruption|lose data|lose all|permanently|irreversibl|security|vulnerab|injection|' +
  'code execution|leaked|exposed|compromised|production incident|outage|is down|went down|sev1|sev 1|sev0';

/** A reply is critical only when it carries an explicit mark or warns of lasting harm. */
export function classifyImportance(text: string): 'important' | 'critical' {
  const hasHint = (part: string): boolean => containsAny(part.toLowerCase(), HINTS);
  if (!hasHint(text)) return 'important';
  const sentences = proseLines(text).flatMap((line) => (hasHint(line.text) ? splitSentences(line.text) : []));
  return sentences.some((sentence) => hasHint(sentence) && isAlarm(sentence)) ? 'critical' : 'important';
}

const HARMS =
  'data loss|data corruption|lose data|lose all|permanently delete|permanently deletes|irreversibly|' +
  'security vulnerability|security hole|security breach|security incident|security warning|critical vulnerability|' +
  'critical security|sql injection|command injection|remote code execution|production incident|production outage|' +
  'production is down|prod is down|production went down|sev1|sev 1|sev0';
const DENIALS =
  "no|not|without|zero|nor|avoid|avoids|prevent|prevents|against|won't|doesn't|isn't|cannot|can't";

function isAlarm(sentence: string): boolean {
  const words = wordsOf(sentence);
  if (words.includes(' critical ') && isMarked(sentence)) return !/ critical (?:none|0|no)\b/.test(words);
  if (sentence.endsWith('?')) return false;
  const harmAt = findHarm(words);
  if (harmAt < 0) return false;
  // "No risk of data loss" reassures. A denial further back belongs to another clause.
  const leadUp = words
    .slice(Math.max(0, harmAt - 60), harmAt)
    .split(' ')
    .slice(-4);
  return !DENIALS.split('|').some((denial) => leadUp.includes(denial));
}

function isMarked(sentence: string): boolean {
  return /(?:^|[ [])CRITICAL(?::|\]|!| [-—–] )|^CRITICAL$|^\W{0,8}[Cc]ritical(?: (?:warning|bug|issue))?:/.test(
    sentence,
  );
}

function findHarm(words: string): number {
  for (const harm of HARMS.split('|')) {
    const at = words.indexOf(` ${harm} `);
    if (at >= 0) return at;
  }
  if (!['leaked', 'exposed', 'compromised'].some((verb) => words.includes(verb))) return -1;
  return words.search(
    / (?:leaked (?:api )?(?:key|token|password|secret|credential)|(?:key|token|password|secret|credential)s? (?:is|are|was|were|has been|have been) (?:leaked|exposed|compromised) )/,
  );
}
