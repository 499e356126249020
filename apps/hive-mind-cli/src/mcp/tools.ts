import {
  errorMessage,
  type Frame,
  fromWireContent,
  IMPORTANCES,
  type Project,
  workspaceOf,
} from '@waggle/hive-mind-shim-core';
import {
  listFrames,
  listProjects,
  pruneFrames,
  remember,
  searchFrames,
  type Store,
} from '@waggle/hive-mind-store';
import * as z from 'zod';
import { type Place, settingsAt, withStore } from '../place.js';

export interface ToolResult {
  content: { type: 'text'; text: string }[];
  isError: boolean;
}

interface MemoryTool<Input extends z.ZodType = z.ZodType> {
  input: Input;
  /** A string is the result's text; anything else is printed as JSON. */
  run(args: z.output<Input>, store: Store, place: Place): unknown;
}

const tool = <Input extends z.ZodType>(definition: MemoryTool<Input>): MemoryTool => definition;

const SOURCES = ['user_stated', 'tool_verified', 'agent_inferred', 'system'] as const;
const workspace = z.string().min(1).max(200).optional();

/** No workspace is the current project, `personal` is the global notes, and an unknown one is created. */
function projectOf(name: string | undefined, store: Store, { project }: Place): Project | null {
  if (name === undefined || name === workspaceOf(project)) return project;
  if (name === 'personal') return null;
  return {
    key: listProjects(store).find((known) => workspaceOf(known) === name)?.key ?? `workspace:${name}`,
  };
}

const workspaceNameOf = ({ project }: Frame): string =>
  project === null ? 'personal' : (/^workspace:(.*)/s.exec(project)?.[1] ?? workspaceOf({ key: project }));

function assertNotPaused(place: Place): void {
  if (settingsAt(place).paused) throw new Error('hive-mind is paused here.');
}

const TOOLS: Record<string, MemoryTool> = {
  save_memory: tool({
    input: z.object({
      content: z.string(),
      importance: z.enum(IMPORTANCES).default('normal'),
      source: z.enum(SOURCES).default('agent_inferred'),
      workspace,
    }),
    run({ importance, source, ...args }, store, place) {
      assertNotPaused(place);
      const { content, kind, tags } = fromWireContent(args.content);
      const { uid, session, parent, src = 'mcp' } = tags;
      const frame = remember(store, {
        content,
        kind,
        importance,
        uid,
        session,
        parent,
        tool: src,
        project: projectOf(args.workspace, store, place),
      });
      return {
        id: frame.id,
        content: frame.content,
        importance: frame.importance,
        source,
        created_at: frame.created_at,
        workspace: workspaceNameOf(frame),
      };
    },
  }),
  recall_memory: tool({
    input: z.object({
      query: z.string(),
      limit: z.number().int().min(1).max(100).default(10),
      scope: z.enum(['personal', 'current', 'all']).default('personal'),
      profile: z.enum(['balanced', 'recent', 'important', 'connected']).default('balanced'),
      workspace,
    }),
    run({ query, limit, scope, profile, ...args }, store, place) {
      assertNotPaused(place);
      const project = scope === 'all' ? 'all' : projectOf(args.workspace, store, place);
      const filter = { project, limit, status: 'accepted' } as const;
      const found = query.trim()
        ? searchFrames(store, query, filter)
        : listFrames(store, filter).map((frame) => ({ frame, score: 0 }));
      if (found.length === 0) return `No memories found for query: "${query}"`;
      if (profile === 'recent') found.sort((a, b) => b.frame.created_at.localeCompare(a.frame.created_at));
      if (profile === 'important')
        found.sort(
          (a, b) => IMPORTANCES.indexOf(b.frame.importance) - IMPORTANCES.indexOf(a.frame.importance),
        );
      return found.map(({ frame, score }) => ({
        id: frame.id,
        content: frame.content,
        importance: frame.importance,
        source: frame.kind === 'prompt' || frame.tool === 'cli' ? 'user_stated' : 'agent_inferred',
        score,
        created_at: frame.created_at,
        from: frame.project === null ? 'personal' : `workspace:${workspaceNameOf(frame)}`,
        kind: frame.kind,
        tool: frame.tool,
      }));
    },
  }),
  cleanup_frames: tool({
    input: z.object({
      mode: z.literal('compact', 'only "compact" is offered; to erase frames, use `hive-mind forget`'),
      max_temp_age_days: z.number().min(0).max(36_500).default(30),
      workspace,
    }),
    run: ({ max_temp_age_days: days }, store) => ({
      action: 'compact',
      temporary_pruned: pruneFrames(store, { days }),
      deprecated_pruned: 0,
      pframes_merged: 0,
    }),
  }),
};

export async function callTool(name: string, args: unknown, place: Place): Promise<ToolResult> {
  const result = (text: string, isError: boolean): ToolResult => ({
    content: [{ type: 'text', text }],
    isError,
  });
  const called = Object.hasOwn(TOOLS, name) ? TOOLS[name] : undefined;
  if (!called)
    return result(
      `MCP error -32602: there is no tool ${name}. The tools are: ${Object.keys(TOOLS).join(', ')}`,
      true,
    );
  const parsed = called.input.safeParse(args);
  if (!parsed.success) return result(`MCP error -32602: ${z.prettifyError(parsed.error)}`, true);
  try {
    const value = await withStore((store) => called.run(parsed.data, store, place), place);
    return result(typeof value === 'string' ? value : JSON.stringify(value), false);
  } catch (error) {
    return result(errorMessage(error), true);
  }
}
