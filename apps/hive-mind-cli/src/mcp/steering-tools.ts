import { machineOf } from '@waggle/hive-mind-hooks-core';
import type { Frame } from '@waggle/hive-mind-shim-core';
import { forgetFrames, getFrame, reviewNote } from '@waggle/hive-mind-store';
import { modelContext, readFrames, readInbox } from '@waggle/hive-mind-store/internal';
import * as z from 'zod';
import { frameNumbered } from '../arguments.js';
import { readStatus } from '../health.js';
import { currentUser, here } from '../place.js';
import { ERASES, type MemoryTool, onStore, READS, tool, WRITES } from './tool.js';

const id = z.number().int().min(1);

const inShort = ({ id, kind, category, tool, created_at, summary }: Frame): object => ({
  id,
  kind,
  category,
  tool,
  created_at,
  summary,
});

const inFull = (frame: Frame): object => {
  const { content, status, project, files, author } = frame;
  return {
    ...inShort(frame),
    summary: undefined,
    author: author ?? undefined,
    status,
    project,
    files,
    content,
  };
};

/** The tools that hive-mind-cli does not have. */
export const STEERING_TOOLS: Record<string, MemoryTool> = {
  get_frames: tool({
    description:
      'Read frames in full by id (the #numbers in injected memory), with summaries of the turns around each.',
    annotations: READS,
    input: z.object({
      ids: z.array(id).min(1).max(10),
      neighbours: z.number().int().min(0).max(5).default(1).describe('How many frames on each side'),
    }),
    run: onStore(({ ids, neighbours }, store, caller) =>
      readFrames(store, caller, ids, neighbours).map((found, index) => {
        if (!found) return { id: ids[index], error: 'There is no such frame.' };
        const { frame, before, after } = found;
        return { ...inFull(frame), before: before.reverse().map(inShort), after: after.map(inShort) };
      }),
    ),
  }),
  get_context: tool({
    description:
      "Get the context for starting a task: this project's rules, notes and recent work, and what relates to the task.",
    annotations: READS,
    input: z.object({ task: z.string().default('') }),
    run: onStore(async ({ task }, store, caller) => {
      const { text, reason } = await modelContext(store, caller, task.trim(), true);
      return text || `There is no context: ${reason}.`;
    }),
  }),
  get_status: tool({
    description: 'See how much is stored, whether memory is paused, and the health of each tool.',
    annotations: READS,
    input: z.object({}),
    async run(_args, { memory, cwd }) {
      const status = await readStatus(here(cwd), machineOf(), memory);
      // The news quotes rules that were withdrawn.
      return {
        ...status,
        news: undefined,
        tools: status.tools.filter(({ detected, installed }) => detected || installed),
      };
    },
  }),
  forget_frame: tool({
    description:
      'Erase one frame for good, with the notes and digests drawn from it. Only when the user asks.',
    annotations: ERASES,
    input: z.object({ id }),
    run: onStore((args, store) => {
      const { ids, ...outcome } = forgetFrames(store, [frameNumbered(store, String(args.id)).uid]);
      return { forgotten: ids, ...outcome };
    }),
  }),
  list_inbox: tool({
    description: 'List the proposed notes that wait for the user to approve or reject them.',
    annotations: READS,
    input: z.object({ limit: z.number().int().min(1).max(100).default(20) }),
    run: onStore(({ limit }, store, caller) => {
      const project = caller.projectless ? 'all' : caller.place.project;
      const notes = readInbox(store, caller, { project }).reverse().slice(0, limit);
      return notes.map((note) => ({
        ...inFull(note),
        mayBeEndedBy: getFrame(store, note.ended_by ?? '')?.id,
      }));
    }),
  }),
  review_note: tool({
    description:
      "Approve a proposed note, so that it is recalled, or reject it. Only on the user's decision.",
    annotations: WRITES,
    input: z.object({ id, decision: z.enum(['approve', 'reject']) }),
    run: onStore((args, store) => {
      const status = args.decision === 'approve' ? 'accepted' : 'rejected';
      reviewNote(store, args.id, status, currentUser());
      return { id: args.id, status };
    }),
  }),
};
