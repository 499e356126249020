// Sessions and files, for whoever asks about one.
import type { Frame, Work } from '@waggle/hive-mind-shim-core';
import { oneLine, truncate } from '@waggle/hive-mind-shim-core/internal';
import { listSessionEnds } from '../db/browse.js';
import { getFrame, listFrames, replyTo } from '../db/read.js';
import type { Store } from '../db/store.js';
import { type SessionRow, sessionRows } from '../db/work.js';
import { checkoutOf } from '../home/checkout.js';
import { framesAbout, isSameFile } from '../search/files.js';
import { isFiller } from '../search/filler.js';
import { withoutFixedWording } from '../search/fixed-wording.js';
import { assertMayRead, type Caller, readable } from './access.js';
import { latestWork } from './brief-sessions.js';
import { type ForModel, forModel } from './for-model.js';
import { gistOf } from './gist.js';
import { handoffText } from './handoff.js';
import { leftOffIn } from './left-off.js';

export interface SessionInfo extends SessionRow {
  task: string | null;
  branch: string | null;
  /** `unknown` for a last prompt of which nothing more was heard. */
  ending: NonNullable<Work['ending']> | 'done' | 'unknown';
}

const TASK_CHARS = 200;
const MAX_FRAMES = 100_000;

const clearedFor = (store: Store, { actor }: Caller): ForModel =>
  actor === 'model' ? forModel(store) : (frame) => frame;

function originsFor(
  store: Store,
  caller: Caller,
  project: Caller['place']['project'] | 'all',
): readonly number[] {
  assertMayRead(caller);
  return readable(store, caller, { project: caller.alsoFrom === 'all' ? 'all' : project, global: false })
    .origins;
}

function infoOf(store: Store, caller: Caller, row: SessionRow, origins: readonly number[]): SessionInfo {
  const { task, asked, first, turn, last } =
    leftOffIn(store, row.session, origins, clearedFor(store, caller)) ?? {};
  const request = task ?? asked ?? first;
  return {
    ...row,
    task: request ? truncate(oneLine(withoutFixedWording(request.content)), TASK_CHARS) : null,
    branch: turn?.facts?.branch ?? null,
    ending: turn?.facts?.ending ?? (last?.kind === 'reply' ? 'done' : 'unknown'),
  };
}

/** This project's sessions from every tool, the latest first. */
export function listSessions(store: Store, caller: Caller, limit: number): SessionInfo[] {
  const origins = originsFor(store, caller, caller.place.project);
  const scope = { project: caller.place.project, origins, limit };
  const ids = new Set(listSessionEnds(store, scope).flatMap(({ session }) => session ?? []));
  return [...ids]
    .flatMap((id) => sessionRows(store, origins, id, limit).filter(({ session }) => session === id))
    .map((row) => infoOf(store, caller, row, origins));
}

/** The session with this id, or with the only id that begins so: in this project, or else in any. */
export function findSession(store: Store, caller: Caller, id: string): SessionInfo {
  for (const project of id.trim() ? [caller.place.project, 'all' as const] : []) {
    const origins = originsFor(store, caller, project);
    const rows = sessionRows(store, origins, id.trim(), MAX_FRAMES);
    const row = rows.length === 1 ? rows[0] : rows.find(({ session }) => session === id.trim());
    if (row) return infoOf(store, caller, row, origins);
    if (rows.length > 1) throw new Error(`${rows.length} sessions begin with "${id}". Give more of the id.`);
  }
  throw new Error(`There is no session "${id}". \`hive-mind sessions\` lists them.`);
}

/** A session's prompts and replies, in order. */
export function conversationOf(store: Store, caller: Caller, session: string): Frame[] {
  const filter = {
    project: 'all',
    origins: originsFor(store, caller, 'all'),
    session,
    status: 'accepted',
    limit: MAX_FRAMES,
  } as const;
  return listFrames(store, filter)
    .filter(({ kind }) => kind === 'prompt' || kind === 'reply')
    .reverse()
    .map(clearedFor(store, caller))
    .filter(({ content }) => content !== '');
}

/** The hand-off of a session, or by default of the work that a brief here would open with. It is for a model, whoever asks. */
export function handoffOf(store: Store, caller: Caller, id?: string): { session: string; markdown: string } {
  const { project, cwd } = caller.place;
  const [cleared, checkout] = [forModel(store), checkoutOf(cwd)];
  const left =
    id === undefined
      ? latestWork(store, originsFor(store, caller, project), cleared, { project, checkout })[0]
      : leftOffIn(store, findSession(store, caller, id).session, originsFor(store, caller, 'all'), cleared);
  if (!left?.turn.session) throw new Error('There is no session in this project to hand off.');
  return { session: left.turn.session, markdown: handoffText(store, left, cleared, project, checkout) };
}

export interface FileTurn extends Pick<Frame, 'id' | 'created_at' | 'tool' | 'session'> {
  what: 'changed' | 'discussed' | NonNullable<Frame['category']> | 'note';
  /** The request that led to it, and what was said of it. */
  asked: string | null;
  said: string | null;
}

/** The turns that changed or discussed a file, and the notes on it, newest first. The path has forward slashes. */
export function historyOfFile(store: Store, caller: Caller, path: string, limit: number): FileTurn[] {
  const cleared = clearedFor(store, caller);
  const scope = { project: caller.place.project, origins: originsFor(store, caller, caller.place.project) };
  const frames = framesAbout(store, scope, path, 'thorough');
  const answered = new Set(frames.flatMap(({ kind, parent }) => (kind === 'reply' ? parent : [])));
  function requestOf(frame: Frame): Frame | undefined {
    const prompt =
      frame.kind === 'prompt'
        ? frame
        : frame.kind === 'reply'
          ? getFrame(store, frame.parent ?? '')
          : undefined;
    if (!prompt || !isFiller(prompt.content) || prompt.session === null) return prompt;
    const earlier = listFrames(store, {
      ...scope,
      session: prompt.session,
      kind: 'prompt',
      status: 'accepted',
      before: prompt.created_at,
      limit: 10,
    });
    return earlier.find(({ content }) => !isFiller(content)) ?? prompt;
  }
  return frames
    .filter(({ uid }) => !answered.has(uid))
    .slice(0, limit)
    .map((frame) => {
      const { id, created_at, tool, session, kind, category, files = [] } = frame;
      const [request, answer] = [requestOf(frame), kind === 'prompt' ? replyTo(store, frame) : frame];
      const isChanged = files.some((file) => isSameFile(file, path));
      return {
        id,
        created_at,
        tool,
        session,
        what: kind === 'note' ? (category ?? 'note') : isChanged ? 'changed' : 'discussed',
        asked: request ? truncate(oneLine(withoutFixedWording(cleared(request).content)), TASK_CHARS) : null,
        said: answer ? gistOf(cleared(answer)) : null,
      };
    });
}
