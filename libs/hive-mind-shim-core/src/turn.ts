import {
  type Checkout,
  makeFrame,
  type NewFrame,
  type Project,
  type ShimSource,
  type TurnFacts,
  turnUid,
  type Work,
} from './frame.js';
import { stableHash } from './hash.js';
import { oneLine } from './text/clip.js';
import { classifyImportance } from './text/importance.js';

/** Whose words a prompt is. `host` is the tool's own, such as a notification or a heartbeat. */
export type Speaker = 'typed' | 'script' | 'template' | 'host' | 'subagent' | 'stranger';

export interface Message {
  text: string;
  /** An ISO time. */
  at: string;
}

/** Words of the user's that came while the model was at work: typed ahead, or given in a dialog. */
export interface Aside extends Message {
  id: string;
  /** What the dialog asked. */
  question?: string;
  /** The dialog's options that were picked. The model worded them, and `text` is only what was typed. */
  chosen?: string[];
}

/** A prompt and all that came of it. What is absent, the host has not said: a hook often has half a turn. */
export interface Turn extends Work, Checkout {
  tool: ShimSource;
  session: string | null;
  id: string;
  project: Project;
  speaker?: Speaker;
  channel?: string;
  prompt?: Message;
  asides?: Aside[];
  /** What the model proposed in plan mode, unless the user turned it down. */
  plan?: Message;
  reply?: Message & { parent?: string; continues?: boolean };
  files?: string[];
  /** The user took it back. */
  rewound?: boolean;
}

/** Stands for a text in an id, at a cost that does not grow with it. Stored uids depend on it. */
export function sketch(whole: string): string {
  const text = whole.trim();
  return stableHash(`${text.length} ${text.slice(0, 150)} ${text.slice(-150)}`);
}

/** The id of words that arrive under a host's id which an earlier prompt has taken. */
export const laterId = (hostId: string, text: string): string => `${hostId}.${sketch(text)}`;

/** An aside as it is stored. */
export const withQuestion = ({ question, chosen = [], text }: Omit<Aside, 'id'>): string =>
  question === undefined
    ? text
    : [`(Asked: ${oneLine(question)})`, ...chosen.map((option) => `Chose: ${oneLine(option)}`), text].join(
        '\n',
      );

/** The user's own part of a prompt, without a dialog's question and options, which the model wrote. */
export const withoutQuestion = (content: string): string =>
  content.replace(/^\(Asked: .*\)\n(?:Chose: .*\n?)*/, '');

/** A turn's prompts and replies, in order. The same words of the same turn always get the same uid. */
export function framesOfTurn(turn: Turn, summaryChars?: number): NewFrame[] {
  const { tool, session, id, project, channel, speaker, prompt, asides = [], plan, reply, files } = turn;
  const frames: NewFrame[] = [];
  function add(kind: 'prompt' | 'reply', name: string, { text, at }: Message, rest: Partial<NewFrame>): void {
    const uid = turnUid(tool, session, name, kind);
    const status = turn.rewound ? 'archived' : 'accepted';
    const { parent, facts, files } = rest;
    const frame = makeFrame(
      {
        uid,
        kind,
        content: text,
        created_at: at,
        status,
        tool,
        session,
        project,
        channel,
        parent,
        facts,
        files,
      },
      summaryChars,
    );
    frame.importance = kind === 'prompt' ? 'temporary' : classifyImportance(frame.content);
    if (rest.continues) frame.continues = true;
    if (frame.content !== '') frames.push(frame);
  }
  const parent = turnUid(tool, session, id, 'prompt');
  const { branch, worktree, ending, ended_at, commands, steps } = turn;
  const origin = speaker === 'script' || speaker === 'template' ? speaker : undefined;
  const facts = { branch, worktree, speaker: origin };
  const withWork = (speaker?: typeof origin): TurnFacts => ({
    branch,
    worktree,
    speaker,
    ending,
    ended_at,
    commands,
    steps,
  });
  if (prompt) add('prompt', id, prompt, reply ? { facts } : { facts: withWork(origin), files });
  for (const aside of asides)
    add('prompt', aside.id, { ...aside, text: withQuestion(aside) }, { parent, facts });
  if (plan)
    add('reply', `${id}.plan`, plan, {
      parent,
      facts: { branch, worktree, part: 'plan' },
      files: reply ? undefined : files,
    });
  if (reply)
    add('reply', id, reply, {
      parent: reply.parent ?? parent,
      continues: reply.continues,
      files,
      facts: withWork(),
    });
  return frames;
}
