import { containsAny, splitSentences } from '@waggle/hive-mind-shim-core/internal';

const MAX_LINES = 12;
const MAX_LINE_CHARS = 1000;
/** Keeps a quotation in one piece, and with the rest of its sentence, while sentences are split. */
const HELD_SPACE = '\x1f';

const PASTED_LINE =
  /^(?:\s{2}|\t|[>#|<{}[$@]|\/[/*]|\*\s|--|\d{2,4}[-:/]\d|\S*(?:WARN|ERROR|FAIL|Error|error[[:]))|[;{}]\s*$/;
const INTRODUCES_PASTE =
  /\b(?:here(?:'s| is| are) (?!(?:a|my|our|the|some) (?:new )?(?:rule|deal|thing))|below|(?:the|as) follow(?:ing|s)|pasted|this (?:e-?mail|text|doc|readme|message|ticket|page)\b|summari[sz]e (?:this|the)|translate|proofread|(?<!you |you've |i )wrote|writes|says|output:|from the (?:\S+ )?(?:guide|docs|manual|readme|issue|ticket)|(?:write|draft|create) (?:\w+ ){0,3}(?:prompt|instructions|guidelines|policy))/i;
/** Of the lines that end in a colon, these lead into the user's own list. */
const INTRODUCES_OWN =
  /\b(?:rules?|conventions?|preferences?|reminders?|suggestions|things?|now on|going forward|remember)\b/i;

const PASTE_CUES =
  'here|below|follow|pasted|this |summari|translate|proofread|wrote|write|says|output:|from the|draft|create';

function introducesPaste(sentence: string): boolean {
  if (sentence.endsWith(':') && !INTRODUCES_OWN.test(sentence)) return true;
  return containsAny(sentence.toLowerCase(), PASTE_CUES) && INTRODUCES_PASTE.test(sentence);
}

/** A line that opens with a plain word and ends as prose does needs no pattern. */
function isPasted(line: string): boolean {
  const [word = ''] = line.toLowerCase().split(' ', 1);
  const isProse = word >= 'a' && word < '{' && !['warn', 'error', 'fail'].some((cue) => word.includes(cue));
  return (!isProse || ';{}'.includes(line.trimEnd().slice(-1))) && PASTED_LINE.test(line);
}

const withoutBullet = (line: string): string =>
  line >= 'A' && line < '{' ? line : line.replace(/^(?:[-•]|\d\.) /, '');

function withQuotationsHeld(prose: string): string {
  if (!prose.includes('"') && !prose.includes('“')) return prose;
  return prose.replace(/(?:"[^"]*"|“[^”]*”)(?: (?=[a-z]))?/g, (quotation) =>
    quotation.replace(/\s/g, HELD_SPACE),
  );
}

/**
 * The sentences of a prompt that the user seems to have typed. It errs towards leaving out: code, quotations,
 * whatever follows an introduction such as "here is the log", and all but the first line of a long prompt.
 */
export function ownSentences(prompt: string): string[] {
  const prose = prompt
    .replaceAll('~~~', '```')
    .split('```')
    .filter((_, i) => i % 2 === 0)
    .join('\n');
  const lines = withQuotationsHeld(prose)
    .split('\n')
    .filter((line) => line.trim());
  const own: string[] = [];
  for (const line of lines.length > MAX_LINES ? lines.slice(0, 1) : lines) {
    // A line that opens with markup is the start of something pasted.
    if (line.length > MAX_LINE_CHARS || isPasted(line)) break;
    for (const sentence of splitSentences(withoutBullet(line.trim()))) {
      own.push(sentence.replaceAll(HELD_SPACE, ' '));
      if (introducesPaste(sentence)) return own;
    }
  }
  return own;
}
