import type { Frame } from '@waggle/hive-mind-shim-core';
import { FRAME_STATUSES } from '@waggle/hive-mind-shim-core/internal';
import { forgetFrames, reviewNote, type Store } from '@waggle/hive-mind-store';
import { editNote, saveNote, undoReview, warningsOnSaving } from '@waggle/hive-mind-store/internal';
import type { Judged, SavedNote } from '@waggle/hive-mind-viewer';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import * as z from 'zod';
import { remainsOf } from '../erasure.js';
import type { HeldStore } from '../held-store.js';
import { callerAt, currentUser } from '../place.js';
import { frameAt, placeOf, projectInFolder } from './lookup.js';

const content = z.string().trim().min(1, 'The text is empty. To remove a note, forget it.');
const status = z.enum(['accepted', 'rejected', 'archived']);
const NEW_NOTE = z.strictObject({ content, project: z.string().optional(), folder: z.string().optional() });
/** `was` is the text that the edit began from. */
const EDIT = z.strictObject({
  content: content.optional(),
  pinned: z.boolean().optional(),
  was: z.string().optional(),
});
const REVIEW = z.strictObject({ status });
const VERDICTS = z.strictObject({ ids: z.array(z.int()), status });
const text = z.string().optional();
/** What `/verdicts` has answered. */
const UNDO = z.array(
  z.object({
    note: z.object({ id: z.int(), reviewed_at: text }),
    before: z.object({
      status: z.enum(FRAME_STATUSES),
      reviewed_by: text,
      reviewed_at: text,
      ended_by: text,
      sources: z.array(z.string()).optional(),
    }),
  }),
);

const withWarnings = (note: Frame, warnings: string[]): SavedNote =>
  warnings.length > 0 ? { ...note, warnings } : note;

function edit(store: Store, given: string, { was, ...changes }: z.output<typeof EDIT>): SavedNote {
  const { id, kind, content: current } = frameAt(store, given);
  if (kind !== 'note')
    throw new HTTPException(400, { message: `Only notes can be changed, and #${id} is a ${kind}.` });
  if (was !== undefined && was !== current)
    throw new HTTPException(409, {
      message: `#${id} was changed elsewhere after you began, so nothing was saved.`,
    });
  const { note, ...outcome } = editNote(store, id, changes);
  return withWarnings(note, [
    ...warningsOnSaving(changes.content ?? note.content, note),
    ...remainsOf(outcome),
  ]);
}

function judge(store: Store, given: string | number, verdict: z.output<typeof status>): Judged {
  const { id, status, reviewed_by, reviewed_at, ended_by, sources } = frameAt(store, given);
  const note = reviewNote(store, id, verdict, currentUser());
  return { note, before: { status, reviewed_by, reviewed_at, ended_by, sources } };
}

function undo(store: Store, { note, before }: z.output<typeof UNDO>[number]): Frame {
  const { id, kind, reviewed_at } = frameAt(store, note.id);
  if (kind !== 'note' || reviewed_at !== note.reviewed_at)
    throw new HTTPException(409, { message: `#${id} has had another verdict since, which stays.` });
  return undoReview(store, id, before);
}

export const changeRoutes = (memory: HeldStore): Hono =>
  new Hono()
    .post('/frames', async (c) => {
      const { content, project: key, folder } = NEW_NOTE.parse(await c.req.json());
      const note = await memory.use((store, started) => {
        const named = key ? placeOf(key, store, started).project : null;
        const project = folder === undefined ? named : projectInFolder(folder, started);
        return saveNote(store, callerAt(started, 'person'), {
          content,
          project,
          tool: 'cli',
          importance: 'important',
        });
      });
      return c.json(withWarnings(note, warningsOnSaving(content, note)));
    })
    .patch('/frames/:id', async (c) => {
      const changes = EDIT.parse(await c.req.json());
      return c.json(await memory.use((store) => edit(store, c.req.param('id'), changes)));
    })
    // For other programs: the page gives its verdicts below.
    .post('/frames/:id/review', async (c) => {
      const { status } = REVIEW.parse(await c.req.json());
      return c.json(await memory.use((store) => judge(store, c.req.param('id'), status).note));
    })
    .post('/verdicts', async (c) => {
      const { ids, status } = VERDICTS.parse(await c.req.json());
      return c.json(
        await memory.use((store) => store.db.transaction(() => ids.map((id) => judge(store, id, status)))),
      );
    })
    .post('/verdicts/undo', async (c) => {
      const verdicts = UNDO.parse(await c.req.json());
      // The last first, since one verdict can have ended the note of another.
      return c.json(
        await memory.use((store) =>
          store.db.transaction(() => verdicts.toReversed().map((one) => undo(store, one))),
        ),
      );
    })
    .delete('/frames/:id', async (c) => {
      const forgotten = await memory.use((store) =>
        forgetFrames(store, [frameAt(store, c.req.param('id')).uid]),
      );
      return c.json({ ...forgotten, warnings: remainsOf(forgotten) });
    });
