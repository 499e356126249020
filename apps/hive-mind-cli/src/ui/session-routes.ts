import { givenTo } from '@waggle/hive-mind-hooks-core/internal';
import type { Frame } from '@waggle/hive-mind-shim-core';
import type { Store } from '@waggle/hive-mind-store';
import {
  edgeOfSession,
  type GivenBlock,
  handoffOf,
  highlighter,
  listSessionEnds,
  readSession,
  sessionAround,
  traced,
} from '@waggle/hive-mind-store/internal';
import type { Conversation, Page, Session } from '@waggle/hive-mind-viewer';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { HeldStore } from '../held-store.js';
import { catchUp, resumeCommand } from '../work.js';
import { frameAt, personIn } from './lookup.js';
import { answer, pageOf, type Query } from './query.js';

const [SESSIONS_A_PAGE, FRAMES_A_SESSION] = [12, 4];

function sessionEndingIn(store: Store, end: Frame, limit = FRAMES_A_SESSION): Session {
  const { frames, total } = readSession(store, end, limit);
  const first = total > frames.length ? edgeOfSession(store, end, 'first') : (frames[0] ?? end);
  return { end, frames, total, first: { id: first.id, summary: first.summary } };
}

function findSessions(store: Store, { project, tool, cursor }: Query): Page<Session> {
  const { items, next } = pageOf(SESSIONS_A_PAGE, cursor, (page) =>
    listSessionEnds(store, { project, tool, ...page }),
  );
  return { items: items.map((end) => sessionEndingIn(store, end)), next };
}

function turnAt(store: Store, id: string | undefined): Frame {
  const frame = frameAt(store, id);
  if (frame.kind === 'prompt' || frame.kind === 'reply') return frame;
  throw new HTTPException(400, { message: `#${frame.id} is a ${frame.kind}, and is in no conversation.` });
}

const givenIn = ({ dataDir }: Store, { tool, session }: Frame): GivenBlock[] =>
  session === null ? [] : givenTo(dataDir, tool, session);

function conversationAround(store: Store, frame: Frame, { earlier, later, q, hit }: Query): Conversation {
  const frames = sessionAround(store, frame, earlier, later);
  const found = frames.find(({ id }) => id === hit);
  const { tool, session } = frame;
  return {
    frames,
    first: edgeOfSession(store, frame, 'first'),
    last: edgeOfSession(store, frame, 'last'),
    resume: session === null ? null : resumeCommand(tool, session),
    given: givenIn(store, frame).map(({ prompt, lines }) => ({ prompt, lines: lines.length })),
    highlight: q && found ? highlighter(q)(found) : undefined,
  };
}

export const sessionRoutes = (memory: HeldStore): Hono =>
  new Hono()
    .get('/sessions', answer(memory, findSessions))
    // For other programs: the page does not call it.
    .get(
      '/sessions/:end',
      answer(memory, (store, { limit }, request) =>
        sessionEndingIn(store, frameAt(store, request.param('end')), limit),
      ),
    )
    .get(
      '/frames/:id/conversation',
      answer(memory, (store, query, request) =>
        conversationAround(store, turnAt(store, request.param('id')), query),
      ),
    )
    .get(
      '/frames/:id/given',
      answer(memory, (store, _, request) => ({
        items: traced(store, givenIn(store, turnAt(store, request.param('id')))),
      })),
    )
    .get(
      '/frames/:id/handoff',
      answer(memory, async (store, _, request, started) => {
        const { project, session } = turnAt(store, request.param('id'));
        const caller = personIn(project, store, started);
        await catchUp(caller.place);
        return handoffOf(store, caller, session ?? '');
      }),
    );
