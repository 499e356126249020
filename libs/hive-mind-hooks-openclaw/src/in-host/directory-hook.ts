import { randomUUID } from 'node:crypto';
import {
  type Launcher,
  makeInProcessHandler,
  pickList,
  pickStringFromObject,
  pickValue,
} from '@waggle/hive-mind-hooks-core/in-process';
import { isPrivateSession, type OpenClawEvent, type Sender } from '../audience.js';

declare const HIVE_MIND_LAUNCHER: Launcher;

interface Turn {
  event: OpenClawEvent;
  chat: unknown;
  isCommand: boolean;
  hasRun?: boolean;
  began: number;
  memory: Promise<string | undefined>;
  /** What has been sent in reply so far. */
  pieces: string[];
  timer?: NodeJS.Timeout;
}

interface Session {
  everyone: Map<string, Sender>;
  /** The open turn of each conversation: several people's private chats can share a session. */
  turns: Map<unknown, Turn>;
  latest?: Turn;
  /** How many messages have not had a run yet. */
  waiting: number;
}

const QUIET_MS = 1000;
/** A web chat's reply is never announced, so its turn ends only by age. */
const MEMORY_KEPT_MS = 10 * 60_000;
const MAX_SESSIONS = 500;
const MEMORY_FILE = { name: 'HIVE_MIND.md', path: 'hive-mind/HIVE_MIND.md', missing: false };

const { send, guard } = makeInProcessHandler<OpenClawEvent>(HIVE_MIND_LAUNCHER);
const sessions = new Map<string, Session>();

function saveReply(turn: Turn | undefined): void {
  if (!turn?.timer) return;
  clearTimeout(turn.timer);
  turn.timer = undefined;
  // Should more follow after a pause, the longer reply takes this one's place.
  void send('stop', { ...turn.event, last_assistant_message: turn.pieces.join('\n\n') });
}

function sessionFor(key: string): Session {
  const session: Session = sessions.get(key) ?? { everyone: new Map(), turns: new Map(), waiting: 0 };
  sessions.delete(key);
  sessions.set(key, session);
  if (sessions.size > MAX_SESSIONS) sessions.delete(sessions.keys().next().value ?? '');
  return session;
}

function senderOf(context: unknown): Sender {
  const channel = pickStringFromObject(context, 'channelId');
  const id =
    String(pickValue(context, 'metadata.senderId') ?? '') ||
    pickStringFromObject(context, 'from')?.replace(`${channel}:`, '');
  return { channel, id: id ?? (channel === 'webchat' ? null : '') };
}

/** Makes this the turn that its chat's outgoing messages answer. */
function open({ turns }: Session, turn: Turn): void {
  if (turns.get(turn.chat) !== turn) saveReply(turns.get(turn.chat));
  turns.set(turn.chat, turn);
}

async function received(key: string, context: unknown): Promise<void> {
  const [session, sender, chat] = [sessionFor(key), senderOf(context), pickValue(context, 'conversationId')];
  session.everyone.set(JSON.stringify(sender), sender);
  const turn_id = `${sender.channel} ${chat} ${pickStringFromObject(context, 'messageId') ?? randomUUID()}`;
  if (session.latest?.event.turn_id === turn_id) return;

  const text = pickStringFromObject(context, 'content') ?? '';
  // A command such as /compact, and the notice that answers it, are no turn. Its sender still counts.
  const isCommand = /^\/[\w@-]+(\s|$)/.test(text);
  const event = {
    session_id: key,
    turn_id,
    channel: sender.channel,
    sender,
    everyone: [...session.everyone.values()],
  };
  const memory = send('user-prompt-submit', { ...event, prompt: isCommand ? '' : text });
  const current = session.turns.get(chat);
  session.latest = { event, chat, isCommand, began: Date.now(), pieces: [], memory };
  if (!isCommand) session.waiting++;
  // While the agent is at work on an earlier message, what it sends next answers that one.
  if (!current?.hasRun || current.pieces.length > 0) open(session, session.latest);
  await memory;
}

/** A reply can go out in several messages, which name no turn, so they are gathered under their chat's last prompt. */
function sent(session: Session, context: unknown): void {
  const [turn, text] = [
    session.turns.get(pickValue(context, 'conversationId')),
    pickStringFromObject(context, 'content'),
  ];
  if (
    !turn ||
    turn.isCommand ||
    !text ||
    pickValue(context, 'success') === false ||
    turn.pieces.includes(text)
  )
    return;
  turn.pieces.push(text);
  clearTimeout(turn.timer);
  turn.timer = setTimeout(saveReply, QUIET_MS, turn);
}

/** This event names no sender, so it has only the memory that the latest inbound message was granted. */
async function bootstrap(session: Session, context: unknown): Promise<void> {
  const turn = session.latest;
  if (!turn) return;
  if ((session.waiting === 0 && turn.pieces.length > 0) || Date.now() - turn.began > MEMORY_KEPT_MS) {
    // A run that no message began, such as a heartbeat: what it sends answers none of them.
    session.turns.clear();
    session.waiting = 0;
    return;
  }
  session.waiting = Math.max(0, session.waiting - 1);
  turn.hasRun = true;
  open(session, turn);
  const [content, files] = [await turn.memory, pickList(context, 'bootstrapFiles')];
  if (content && !files.some((file) => pickValue(file, 'path') === MEMORY_FILE.path))
    files.push({ ...MEMORY_FILE, content });
}

export default guard(async (event: unknown): Promise<void> => {
  const [key, context] = [pickStringFromObject(event, 'sessionKey'), pickValue(event, 'context')];
  if (!isPrivateSession(key)) return;
  const [name, session] = [`${pickValue(event, 'type')} ${pickValue(event, 'action')}`, sessions.get(key)];
  if (name === 'message received') await received(key, context);
  if (name === 'message sent' && session) sent(session, context);
  if (name === 'agent bootstrap' && session) await bootstrap(session, context);
  if (name === 'session compact:before') await send('pre-compact', { session_id: key });
});
