import { existsSync } from 'node:fs';
import type { MemoryBridge, MemoryHit } from './bridge.js';
import { type CliProcessOptions, runCli } from './cli-process.js';
import { type Frame, FRAME_KINDS, IMPORTANCES, makeFrame, type Project } from './frame.js';
import { cleanText } from './text/clean.js';
import { truncate } from './text/clip.js';
import { documentTerms, queryTerms } from './text/terms.js';
import { pickStringFromObject, pickValue, safeJsonParse } from './values.js';
import { fromWireContent, fromWireTime, toWireContent, workspaceOf } from './wire.js';

export interface CliBridge extends MemoryBridge {
  /** Rejects, naming the cause, unless the CLI starts. */
  probe(): Promise<void>;
}

const MAX_QUERY_CHARS = 2000;
const ROWS_TO_SIFT = 50;

function toFrame(row: unknown, project: Project): Frame[] {
  const id = pickValue(row, 'id');
  const createdAt = fromWireTime(pickStringFromObject(row, 'created_at') ?? '');
  const { content, kind, tags } = fromWireContent(pickStringFromObject(row, 'content') ?? '');
  if (typeof id !== 'number' || !createdAt || !content) return [];
  const frame = makeFrame({
    content,
    kind: FRAME_KINDS.find((known) => known === pickValue(row, 'kind')) ?? kind,
    project,
    uid: tags.uid,
    tool: tags.src ?? pickStringFromObject(row, 'tool') ?? 'hive-mind-cli',
    session: tags.session,
    importance: IMPORTANCES.find((level) => level === pickValue(row, 'importance')),
    created_at: createdAt,
  });
  return [{ ...frame, id, project: project.key }];
}

/** The CLI ranks an empty query by shortness, so the brief is put in order here. */
const latest = (frames: Frame[]): MemoryHit[] =>
  frames
    .filter((frame) => frame.importance !== 'temporary')
    .sort((a, b) => b.created_at.localeCompare(a.created_at) || b.id - a.id)
    .map((frame) => ({ section: 'sessions', frame, text: frame.summary, reason: 'recent', score: 0 }));

/** The CLI answers every query with frames, and its scores are ranks, so shared words decide here. */
function related(frames: Frame[], query: string): MemoryHit[] {
  const wanted = queryTerms(query);
  return frames.flatMap((frame): MemoryHit[] => {
    const held = new Set(documentTerms(frame.content));
    const shared = wanted.filter((term) => held.has(term));
    if (shared.length < (wanted.length > 3 ? 2 : 1)) return [];
    const reason = `matches ${shared.join(', ')}`;
    return [{ section: 'matches', frame, text: frame.summary, reason, score: shared.length / wanted.length }];
  });
}

/** A MemoryBridge over an external hive-mind-cli, with one workspace for each project. */
export function createCliBridge(options: CliProcessOptions = {}): CliBridge {
  async function call(tool: string, args: object, project?: Project | null): Promise<unknown> {
    const json = JSON.stringify({ ...args, workspace: project ? workspaceOf(project) : undefined });
    const cwd = project?.root && existsSync(project.root) ? project.root : undefined;
    const reply = safeJsonParse(await runCli(['mcp', 'call', tool, '--args', json, '--json'], options, cwd));
    // A timeout and a refused call both exit 0. Their messages can quote the arguments, so they stay out of ours.
    if (pickValue(reply, 'ok') !== true) throw new Error(`hive-mind-cli gave no result for ${tool}`);
    if (pickValue(reply, 'isError') === true) throw new Error(`hive-mind-cli refused ${tool}`);
    return safeJsonParse(pickStringFromObject(reply, 'content.0.text') ?? '');
  }

  return {
    async saveMemory(frame) {
      const source = frame.kind === 'prompt' ? 'user_stated' : 'agent_inferred';
      const args = { content: toWireContent(frame), importance: frame.importance, source };
      const id = pickValue(await call('save_memory', args, frame.project), 'id');
      return { id: typeof id === 'number' ? id : null };
    },
    async recallMemory(text, { project, exclude = [], limit = 6 }) {
      const query = truncate(cleanText(text), MAX_QUERY_CHARS);
      const profile = text ? 'balanced' : 'recent';
      // With no hits the answer is a sentence rather than JSON.
      const rows = await call(
        'recall_memory',
        { query, profile, limit: ROWS_TO_SIFT, scope: 'current' },
        project,
      );
      const frames = (Array.isArray(rows) ? rows : [])
        .flatMap((row) => toFrame(row, project))
        .filter((frame) => !exclude.includes(frame.id));
      return (text ? related(frames, query) : latest(frames)).slice(0, limit);
    },
    async cleanupFrames(project) {
      const pruned = pickValue(
        await call('cleanup_frames', { mode: 'compact' }, project),
        'temporary_pruned',
      );
      return { pruned: typeof pruned === 'number' ? pruned : 0 };
    },
    async probe() {
      await runCli(['--help'], options);
    },
  };
}
