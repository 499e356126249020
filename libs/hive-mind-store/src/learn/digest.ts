import { type Frame, makeFrame, type Project, summarizeTurn } from '@waggle/hive-mind-shim-core';
import { DAY_MS, plural, stableHash } from '@waggle/hive-mind-shim-core/internal';
import { type FrameFilter, getFrame, listFrames } from '../db/read.js';
import { isFiller } from '../search/filler.js';
import { overturnOf } from '../search/overturned.js';
import type { Store } from '../db/store.js';
import { removeFrame, saveFrame } from '../db/write.js';
import { withoutWithdrawn } from './withdrawn.js';

const WEEK_MS = 7 * DAY_MS;
const MAX_TURNS = 2000;
const SUMMARY_CHARS = 900;
const LINE_CHARS = 160;

const inShort = ({ content }: Frame): string => summarizeTurn(content, { maxChars: LINE_CHARS });

function busiestFiles(replies: readonly Frame[]): string[] {
  const changes = new Map<string, number>();
  for (const file of replies.flatMap(({ files }) => files ?? []))
    changes.set(file, (changes.get(file) ?? 0) + 1);
  return [...changes]
    .sort((a, b) => b[1] - a[1])
    .slice(0, 5)
    .map(([file]) => file);
}

function compose(replies: readonly Frame[], notes: readonly Frame[]): { content: string; sources: string[] } {
  const sessions = new Map<string | null, Frame[]>();
  for (const reply of replies) sessions.set(reply.session, [...(sessions.get(reply.session) ?? []), reply]);
  // The longest sessions are the week's main work, and each one's last reply is its outcome.
  const outcomes = [...sessions.values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, 8)
    .flatMap((turns) => turns.slice(0, 1));
  const learnt = notes
    .filter((note) => !outcomes.some((outcome) => inShort(outcome).includes(note.content)))
    .slice(0, 4);
  const files = busiestFiles(replies);
  const tools = [...new Set(replies.map(({ tool }) => tool))].join(', ');
  const lines = [
    `In the last 7 days: ${plural(replies.length, 'turn')} in ${plural(sessions.size, 'session')} (${tools}).`,
    ...(files.length > 0 ? [`Most changed: ${files.join(', ')}.`] : []),
    ...[...learnt, ...outcomes].map((frame) => `${frame.created_at.slice(5, 10)}: ${inShort(frame)}`),
  ];
  const namingFiles = replies.filter((reply) => reply.files?.some((file) => files.includes(file)));
  return {
    content: lines.join('\n'),
    sources: [...new Set([...learnt, ...outcomes, ...namingFiles].map(({ uid }) => uid))],
  };
}

/** Half a line could lack its bad news. */
const wholeLines = (lines: readonly string[]): string =>
  lines.reduce((text, line) => (text.length + line.length < SUMMARY_CHARS ? `${text} ${line}` : text));

/** Sums up a project's last 7 days in one frame, in place of the one before. Undefined for a week without work. */
export function refreshDigest(store: Store, project: Project): Frame | undefined {
  const own: FrameFilter = { project, global: false, status: 'accepted' };
  const week = { ...own, since: new Date(Date.now() - WEEK_MS).toISOString() };
  const standing = (kind: 'reply' | 'note', limit: number): Frame[] =>
    listFrames(store, { ...week, kind, limit })
      .map(withoutWithdrawn(store))
      .filter(({ content }) => content !== '');
  const replies = standing('reply', MAX_TURNS).filter(({ content }) => !isFiller(content));
  if (replies.length === 0) return undefined;
  const notes = standing('note', 200).filter(
    (note) =>
      note.category === 'gotcha' ||
      (note.category === 'decision' && !overturnOf(store, note, note.content, own)),
  );
  const { content, sources } = compose(replies, notes);
  const made = makeFrame({ kind: 'digest', tool: 'hive-mind', project, content, sources });
  const digest = {
    ...made,
    uid: stableHash(`${project.key} ${made.created_at}`),
    summary: wholeLines(made.content.split('\n')),
  };
  return store.db.transaction(() => {
    for (const old of listFrames(store, { ...own, kind: 'digest', limit: 100 })) removeFrame(store, old.id);
    return getFrame(store, saveFrame(store, digest).id ?? 0);
  });
}
