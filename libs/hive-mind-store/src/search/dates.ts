import { DAY_MS } from '@waggle/hive-mind-shim-core/internal';

export interface Period {
  /** ISO times, with slack: people misremember by a day, and write about things a few days after. */
  from: string;
  to: string;
  /** The words that named it. */
  phrase: string;
}

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const WEEKDAYS = 'sunday monday tuesday wednesday thursday friday saturday'.split(' ');
const COUNTS = 'a one two three four five six seven eight nine ten'.split(' ');
const UNIT_DAYS: Record<string, number> = { day: 1, week: 7, month: 30, year: 365 };
const CUES = [
  'yesterday',
  'today',
  'last ',
  'this week',
  'this month',
  'this year',
  'this morning',
  ' ago',
  '20',
  ...MONTHS,
];

type Span = [start: number, end: number];
type Reader = [pattern: string, read: (match: string[], now: Date) => Span];

const midnight = (now: Date, daysBack = 0): number =>
  new Date(now.getFullYear(), now.getMonth(), now.getDate() - daysBack).getTime();
const daysFrom = (start: number, days = 1): Span => [start - DAY_MS, start + (days + 3) * DAY_MS];

/** A month or a day in it. Without a year, the latest one that has begun. */
function calendar(month: string, day: string | undefined, year: string | undefined, now: Date): Span {
  const index = MONTHS.indexOf(month);
  const inYear = (y: number): number => new Date(y, index, Number(day ?? 1)).getTime();
  const y = year ? Number(year) : now.getFullYear() - Number(inYear(now.getFullYear()) > now.getTime());
  return daysFrom(inYear(y), day ? 1 : new Date(y, index + 1, 0).getDate());
}

function relative(which: string, unit: string, now: Date): Span {
  const back = which === 'last' ? 1 : 0;
  const [y, m] = [now.getFullYear(), now.getMonth()];
  // "Last week" can mean the calendar's or the past seven days, so it reaches over both.
  if (unit === 'week')
    return [midnight(now, ((now.getDay() + 6) % 7) + 7 * back), now.getTime() - back * DAY_MS];
  if (unit === 'month')
    return [
      new Date(y, m - back).getTime(),
      Math.max(new Date(y, m - back + 1).getTime(), now.getTime() - 14 * DAY_MS),
    ];
  return [new Date(y - back, 0).getTime(), new Date(y - back + 1, 0).getTime()];
}

const MONTH = `(${MONTHS.join('|')})`;
const DAY_OF_MONTH = '(\\d\\d?)(?:st|nd|rd|th)?';
const YEAR = '(?:,? ?(20\\d\\d))';

const READERS: Reader[] = [
  [
    '(20\\d\\d)-(\\d\\d)-(\\d\\d)',
    ([, y, m, d]) => daysFrom(new Date(Number(y), Number(m) - 1, Number(d)).getTime()),
  ],
  [`${DAY_OF_MONTH} (?:of )?${MONTH}${YEAR}?`, ([, d, m = '', y], now) => calendar(m, d, y, now)],
  [`${MONTH} ${DAY_OF_MONTH}${YEAR}?`, ([, m = '', d, y], now) => calendar(m, d, y, now)],
  [`${MONTH}${YEAR}`, ([, m = '', y], now) => calendar(m, undefined, y, now)],
  [
    `last ${MONTH}`,
    ([, m = ''], now) => calendar(m, undefined, undefined, new Date(now.getFullYear(), now.getMonth(), 0)),
  ],
  [`(?:in|during|early|late|of) ${MONTH}`, ([, m = ''], now) => calendar(m, undefined, undefined, now)],
  ['yesterday|last night', (_, now) => [midnight(now, 1), midnight(now) + DAY_MS / 6]],
  ['today|this morning', (_, now) => [midnight(now), now.getTime()]],
  ['(last|this) (week|month|year)', ([, which = '', unit = ''], now) => relative(which, unit, now)],
  [
    `last (${WEEKDAYS.join('|')})`,
    ([, day = ''], now) => {
      const start = midnight(now, ((now.getDay() - WEEKDAYS.indexOf(day) + 6) % 7) + 1);
      return [start, start + DAY_MS];
    },
  ],
  [
    `(\\d\\d?|${COUNTS.join('|')}) (day|week|month|year)s? ago`,
    ([, count = '', unit = ''], now) => {
      const length = (UNIT_DAYS[unit] ?? 1) * DAY_MS;
      const middle = now.getTime() - (Number(count) || Math.max(1, COUNTS.indexOf(count))) * length;
      return [middle - 0.75 * length, middle + 0.75 * length];
    },
  ],
];

/** The time that an English question is about, if it names one. */
export function periodIn(text: string, now = new Date()): Period | undefined {
  const lower = text.toLowerCase();
  // Compiling the patterns takes longer than ranking does.
  if (!CUES.some((cue) => lower.includes(cue))) return undefined;
  for (const [pattern, read] of READERS) {
    const match = new RegExp(`\\b(?:${pattern})\\b`, 'i').exec(text);
    const span =
      match &&
      read(
        match.map((part) => part?.toLowerCase()),
        now,
      );
    if (span)
      return { from: new Date(span[0]).toISOString(), to: new Date(span[1]).toISOString(), phrase: match[0] };
  }
  return undefined;
}
