import { containedIn } from './literals.js';
import { badNewsIn, isPraise } from './bad-news.js';
import { truncate } from './clip.js';
import { plainText } from './pieces.js';
import { proseLines, splitSentences, wordsOf } from './sentences.js';

export const SUMMARY_CHARS = 400;
const MIN_FRAGMENT_CHARS = 60;
/** The most that bad news takes of a summary, which should also say what the work was. */
const BAD_NEWS_SHARE = 0.65;

// Phrases are looked up as literals: compiling them into patterns would cost more than the whole summary.
const FILLER_OPENINGS =
  "let me|let's|now let me|now let's|now i'll|first i'll|first let me|next i'll|i'll start|i'll now|i'll look|" +
  "i'll check|i'll take|i'll read|i'm going to|i need to check|would you like|do you want|want me to|shall i|" +
  "should i|feel free|if you'd like|if you want|if you have any|if you need|hope this|hope that|i hope|" +
  'happy to|is there anything|anything else|please let me|just let me|thanks for|thank you|great question|' +
  "good question|i'd be happy|i can help|you're right|you're absolutely right|i apologize|sorry";
const INTERJECTIONS =
  ' sure ok okay great perfect excellent certainly absolutely alright thanks hi hello good ';
const VERDICTS =
  'root cause|the cause|the fix|conclusion|in summary|in short|to summarize|bottom line|tl dr|decided|decision|' +
  "recommend|recommendation|go with|going with|settled on|chose|the answer|the solution|verdict|we'll use|" +
  'we will use|should use|turns out|turned out|the culprit|the problem is|the problem was|the issue is|' +
  'the issue was|the bug is|the bug was|caused by|from now on|agreed';
const OUTCOMES =
  'because|therefore|so|instead|fixed|resolved|switched|changed|replaced|added|removed|renamed|now|must|' +
  'should|result|warning|summary|overall|use';
const CJK_VERDICTS = '结论|結論|决定|決定|原因|建议|因此|总之|採用|采用|결론|결정|원인';
const CJK_FILLERS = '让我|好的|我来|如果需要|如有|希望这|承知しました|何かあれば|ご不明';

interface Sentence {
  text: string;
  position: number;
  score: number;
}

/** One line that says what a turn came to, made of its own sentences: any bad news first, and the rest in order. */
export function summarizeTurn(text: string, options: { maxChars?: number } = {}): string {
  const maxChars = options.maxChars ?? SUMMARY_CHARS;
  const whole = collapse(text);
  if (whole.length <= maxChars) return whole;
  const trouble = troubleIn(
    text,
    Math.max(maxChars * BAD_NEWS_SHARE, Math.min(maxChars, 2 * MIN_FRAGMENT_CHARS)),
  );
  if (!trouble) return pick(scoreSentences(text), maxChars) || truncate(whole, maxChars);
  const rest = scoreSentences(text).filter(
    ({ text: one }) => !isPraise(one) && !trouble.includes(one.slice(0, 40)),
  );
  const room = maxChars - trouble.length - 1;
  return room < MIN_FRAGMENT_CHARS / 2 ? trouble : `${trouble} ${pick(rest, room)}`.trim();
}

/** As many of a text's reports of trouble as fit, each after its heading, and the number of the others. */
function troubleIn(text: string, maxChars: number): string {
  const all = badNewsIn(text);
  const told = all.slice(0, Math.max(1, Math.floor(maxChars / MIN_FRAGMENT_CHARS)));
  const more =
    all.length > told.length && maxChars >= MIN_FRAGMENT_CHARS
      ? ` (and ${all.length - told.length} more)`
      : '';
  let line = '';
  told.forEach((piece, i) => {
    const room = (maxChars - more.length - line.length) / (told.length - i) - 1;
    const own = plainText(piece).replace(/^(?:[-*+•]|\d{1,3}[.)]) +/, '');
    const lead = piece.lead && piece.lead !== told[i - 1]?.lead ? `${plainText(piece.lead)} ` : '';
    line +=
      `${truncate(lead.length < room / 2 ? lead + own : own, room)}${/[.!。]$/.test(own) ? ' ' : '; '}`.slice(
        0,
        room + 1,
      );
  });
  return line.replace(/;? ?$/, '') + more;
}

function collapse(text: string): string {
  return text.replace(/\s\s+|[^\S ]/g, ' ').trim();
}

function scoreSentences(text: string): Sentence[] {
  const score = createScorer(text);
  const sentences: Sentence[] = [];
  const seen = new Set<string>();
  let headingScore = 0;
  for (const line of proseLines(text)) {
    if (line.isHeading) {
      headingScore = Math.max(0, score(line.text));
      continue;
    }
    for (const sentence of splitSentences(collapse(line.text))) {
      const own = seen.has(sentence) ? -1 : score(sentence);
      seen.add(sentence);
      if (own < 0) continue;
      sentences.push({ text: sentence, position: sentences.length, score: own + headingScore });
      // "The fix:" announces the sentence that follows it, as a heading does, and a finding leads into its remedy.
      headingScore = sentence.endsWith(':') ? own : own >= 5 ? 4 : 0;
    }
  }
  // With no other sign, a reply's point is most often its first or last statement.
  for (const edge of [sentences[0], sentences.at(-1)]) if (edge) edge.score += 3;
  return sentences;
}

let phraseLists: string[] | undefined;

/** Scores a sentence by how much it sounds like a conclusion; filler is negative. */
function createScorer(text: string): (sentence: string) => number {
  // Few phrases occur in any one text, and only those are tried on each sentence.
  const all = wordsOf(text);
  phraseLists ??= [FILLER_OPENINGS, VERDICTS, OUTCOMES].map((list) => ` ${list.replaceAll('|', ' | ')} `);
  const [fillers = [], verdicts = [], outcomes = []] = phraseLists.map((list) => containedIn(all, list));
  const [cjkFillers, cjkVerdicts] = [containedIn(text, CJK_FILLERS), containedIn(text, CJK_VERDICTS)];
  return (sentence) => {
    const words = wordsOf(sentence);
    const opening = words.slice(0, words.indexOf(' ', 1) + 1);
    const rest = INTERJECTIONS.includes(opening) ? words.slice(opening.length - 1) : words;
    const isVerdict =
      verdicts.some((phrase) => words.includes(phrase)) || cjkVerdicts.some((cue) => sentence.includes(cue));
    const isFiller =
      (rest !== words && rest.length < 8 && sentence.length < 20 && words.length > 2) ||
      fillers.some((phrase) => words.startsWith(phrase) || rest.startsWith(phrase)) ||
      cjkFillers.some((cue) => sentence.startsWith(cue));
    // "Let me find the root cause" is narration; "Let's go with Postgres" is a decision.
    if (isFiller) return / let's (?:go with|use|keep|stick|switch) /.test(rest) ? 10 : -1;
    if (sentence.endsWith('?') || sentence.endsWith('？')) return 0;
    return (
      (isVerdict ? 10 : 0) +
      (words.includes(' because ') || words.includes(' due to ') ? 3 : 0) +
      (outcomes.some((phrase) => words.includes(phrase)) ? 2 : 0)
    );
  };
}

function pick(sentences: Sentence[], maxChars: number): string {
  const chosen: Sentence[] = [];
  let room = maxChars;
  for (const sentence of sentences.sort((a, b) => b.score - a.score || a.position - b.position)) {
    const worthCutting = chosen.length === 0 || (sentence.score >= 3 && room >= MIN_FRAGMENT_CHARS);
    if (sentence.text.length > room && !worthCutting) continue;
    const text = truncate(sentence.text, room);
    chosen.push({ ...sentence, text });
    room -= text.length + 1;
  }
  return chosen
    .sort((a, b) => a.position - b.position)
    .map((sentence) => sentence.text)
    .join(' ');
}
