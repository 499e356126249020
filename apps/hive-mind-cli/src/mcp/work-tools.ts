import { forgetFrames } from '@waggle/hive-mind-store';
import { historyOfFile, listSessions } from '@waggle/hive-mind-store/internal';
import * as z from 'zod';
import { catchUp, changeLink, handOff, sessionInFull, storedPath, turnsOfSession } from '../work.js';
import { ERASES, type MemoryTool, onStore, READS, tool, WRITES } from './tool.js';

const session = z.string().min(1).describe("A session's id, or its beginning");
const limit = z.number().int().min(1).max(100).default(20);

const needsProject = (command: string): Error =>
  new Error(`This client has no project. The user can run \`hive-mind ${command}\` in the project's folder.`);

const linking = (description: string, isLinked: boolean): MemoryTool =>
  tool({
    description: `${description} Only when the user asks.`,
    annotations: WRITES,
    input: z.object({ folder: z.string().min(1) }),
    run: onStore(({ folder }, _store, { place, projectless }) => {
      if (projectless) throw needsProject(isLinked ? 'link' : 'unlink');
      return changeLink(place, folder, isLinked);
    }),
  });

/** The tools for sessions, hand-offs, files and links. */
export const WORK_TOOLS: Record<string, MemoryTool> = {
  list_sessions: tool({
    description:
      "List this project's sessions from all AI tools, with task, branch and ending. With an id, read that conversation.",
    annotations: READS,
    input: z.object({ id: session.optional(), limit }),
    run: onStore(async (args, store, caller) => {
      await catchUp(caller.place);
      if (args.id === undefined) return listSessions(store, caller, args.limit);
      const { conversation, ...about } = sessionInFull(store, caller, args.id);
      const latest = conversation
        .slice(-args.limit)
        .map(({ id, kind, created_at, content, files, facts }) => ({
          id,
          kind,
          created_at,
          content,
          files,
          facts,
        }));
      return { ...about, earlier: conversation.length - latest.length, conversation: latest };
    }),
  }),
  get_handoff: tool({
    description:
      'Get where a session left off, by default the latest here: its task, steps, failing command and files.',
    annotations: WRITES,
    input: z.object({
      session: session.optional(),
      to: z
        .string()
        .optional()
        .describe('A tool, such as codex, whose next session here should open with it'),
    }),
    run: onStore(async (args, store, caller) => {
      if (args.to && caller.projectless) throw needsProject('handoff --to');
      await catchUp(caller.place);
      return handOff(store, caller, args.session, args.to).markdown;
    }),
  }),
  why_file: tool({
    description: 'List the earlier turns that changed or discussed a file, with their reasons, newest first.',
    annotations: READS,
    input: z.object({ path: z.string().min(1), limit }),
    run: onStore((args, store, caller) =>
      historyOfFile(store, caller, storedPath(caller.place, args.path), args.limit),
    ),
  }),
  forget_session: tool({
    description: 'Erase a whole session for good, with the notes drawn from it. Only when the user asks.',
    annotations: ERASES,
    input: z.object({ session }),
    run: onStore((args, store, caller) => {
      // A pause stops reading, and not erasing.
      const uids = turnsOfSession(store, { ...caller, actor: 'person' }, args.session);
      const { ids, ...outcome } = forgetFrames(store, uids);
      return { forgotten: ids, ...outcome };
    }),
  }),
  link_project: linking("Let this project's prompts recall from the project in another folder.", true),
  unlink_project: linking('Undo a link to another project.', false),
};
