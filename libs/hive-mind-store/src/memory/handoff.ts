// A session's work as Markdown that stands alone, for pasting into any tool.
import type { Checkout, Frame, Project } from '@waggle/hive-mind-shim-core';
import { clip, oneLine, visible } from '@waggle/hive-mind-shim-core/internal';
import { notesOfSession } from '../db/notes.js';
import type { Store } from '../db/store.js';
import { withoutFixedWording } from '../search/fixed-wording.js';
import type { ForModel } from './for-model.js';
import { gistOf } from './gist.js';
import type { LeftOff } from './left-off.js';
import { ago, doubtsOf, endedAt, endingText, stepText, stoppedCommand } from './work-text.js';

const CHARS = { request: 3000, plan: 8000, reply: 3000 };
const MAX_NOTES = 20;

const quoted = (text: string): string => text.replace(/^/gm, '> ').replace(/ +$/gm, '');

/** In a fence longer than any inside, so that stored text stays text. */
export function fenced(text: string): string {
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}text\n${text}\n${fence}`;
}

const words = (frame: Frame | undefined, maxChars: number): string | undefined =>
  frame && quoted(clip(withoutFixedWording(frame.content).trim(), maxChars));

export function handoffText(
  store: Store,
  left: LeftOff,
  cleared: ForModel,
  project: Project,
  here: Checkout,
): string {
  const { turn, first, task = left.asked, asked, added, plan, concluded, steps, failing, files } = left;
  const { branch, worktree } = turn.facts ?? {};
  const doubts = doubtsOf(left, project, here.branch);
  const stopped = stoppedCommand(turn);
  const notes = left.sessions
    .flatMap((session) => notesOfSession(store, session, MAX_NOTES))
    .map(cleared)
    .filter(({ content, project: key }) => content !== '' && key === turn.project);
  const isEarlier = concluded !== undefined && asked !== undefined && concluded.created_at < asked.created_at;
  const sections: [string, ...(string | false | undefined)[]][] = [
    ['How the session began', first !== task && words(first, CHARS.request)],
    ['Task', words(task, CHARS.request)],
    ['What the user said since', asked !== task && words(asked, CHARS.request), words(added, CHARS.request)],
    ['Plan', words(plan, CHARS.plan)],
    [
      'Steps',
      steps.map((step) => `- [${step.state === 'done' ? 'x' : ' '}] ${oneLine(stepText(step))}`).join('\n'),
    ],
    ['Last failing command', failing && fenced(`$ ${failing.line}\n${failing.error ?? ''}`)],
    ['Command that had not ended', stopped && fenced(`$ ${stopped.line}`)],
    ['Files changed', files.map((file) => `- ${oneLine(file)}`).join('\n')],
    [
      'Rules, decisions and gotchas',
      notes.map(({ category = 'note', content }) => `- ${category}: ${oneLine(content)}`).join('\n'),
    ],
    [
      isEarlier ? 'Last reply, from before the latest request' : 'Last reply',
      concluded && quoted(concluded.content.length > CHARS.reply ? gistOf(concluded) : concluded.content),
    ],
  ];
  const about = [
    `- Project: ${turn.project}${branch ? `, on the branch ${branch}` : ''}${worktree ? `, in ${worktree}` : ''}`,
    `- Session: ${turn.session} in ${turn.tool}, last active ${endedAt(left).slice(0, 16).replace('T', ' ')} UTC`,
    `- State: ${endingText(left) ?? (left.last.kind === 'reply' ? `The last turn ended normally ${ago(endedAt(left))}.` : 'No reply to the last request was saved.')}`,
    ...(doubts.length > 0 ? [`- This may be out of date: ${doubts.join('; ')}.`] : []),
  ];
  const body = sections.flatMap(([title, ...parts]) =>
    parts.some(Boolean) ? [`## ${title}`, ...parts.filter(Boolean)] : [],
  );
  return visible(['# Hand-off', about.join('\n'), ...body].join('\n\n'));
}
