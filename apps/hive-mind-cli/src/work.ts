// What the commands and the MCP tools for sessions, hand-offs, files and links have in common.
import { statSync } from 'node:fs';
import { isAbsolute, relative, resolve } from 'node:path';
import { recoverOpenTurns, shellQuote } from '@waggle/hive-mind-hooks-core/internal';
import type { Frame } from '@waggle/hive-mind-shim-core';
import { identifyProject, type Store } from '@waggle/hive-mind-store';
import {
  type Caller,
  checkoutOf,
  conversationOf,
  findSession,
  handoffOf,
  handOver,
  type Place,
  type SessionInfo,
  setLinked,
  settingsAt,
  uidsOf,
} from '@waggle/hive-mind-store/internal';
import { findTool, toolNamed } from './choose-tools.js';

/** A shorter beginning of a session's id is too easily another's. */
export const SHORTEST_ID = 8;

/** A turn may have been cut off with no hook run since. */
export const catchUp = ({ dataDir, project }: Place): Promise<void> =>
  recoverOpenTurns({ dataDir, project, env: { ...process.env, HIVE_MIND_DATA_DIR: dataDir } });

/** The command that reopens a session in its own tool, where that has one. */
export function resumeCommand(tool: string, session: string): string | null {
  const words = findTool(tool)?.resumeCommand?.(session);
  return words?.map((word) => (/^[\w.:-]+$/.test(word) ? word : shellQuote(word))).join(' ') ?? null;
}

export function sessionInFull(
  store: Store,
  caller: Caller,
  id: string,
): SessionInfo & { resume: string | null; conversation: Frame[] } {
  const info = findSession(store, caller, id);
  const resume = resumeCommand(info.tool, info.session);
  return { ...info, resume, conversation: conversationOf(store, caller, info.session) };
}

export function handOff(
  store: Store,
  caller: Caller,
  session?: string,
  to?: string,
): { session: string; markdown: string; to: string | null } {
  const tool = to === undefined ? undefined : toolNamed(to);
  if (tool && !tool.adapter.formatInject)
    throw new Error(
      `${tool.displayName} has no hook that gives memory. Leave out the tool, and paste the text.`,
    );
  const handoff = handoffOf(store, caller, session);
  if (tool) handOver(store.dataDir, caller.place.project, tool.adapter.source, handoff.session);
  return { ...handoff, to: tool?.name ?? null };
}

/** A path as turns keep it: from the top of the checkout, if it is a file there, and else as it was given. */
export function storedPath({ cwd = '.', project }: Place, given: string): string {
  const [full, top] = [resolve(cwd, given), checkoutOf(cwd).worktree ?? project.root ?? cwd];
  const inside = relative(top, full);
  const isExact = isAbsolute(given) || given.startsWith('.') || statSync(full, { throwIfNoEntry: false });
  return (isExact ? (inside.startsWith('..') ? full : inside) : given).replaceAll('\\', '/');
}

/** Links or unlinks a folder's project, and gives all that this one recalls from. To unlink, the project's name will do. */
export function changeLink(
  place: Place,
  folder: string,
  linked: boolean,
): { project: string; other: string; linked: string[] } {
  const [{ dataDir, project }, path] = [place, resolve(place.cwd ?? '.', folder)];
  const before = settingsAt(place).linked;
  if (linked && !statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`${path} is not a folder.`);
  const other = !linked && before.includes(folder) ? folder : identifyProject(path).key;
  if (other === project.key) throw new Error(`${path} is this very project.`);
  if (!linked && !before.includes(other))
    throw new Error(`This project is not linked to ${other}. \`hive-mind link\` lists its links.`);
  setLinked(dataDir, project, other, linked);
  return { project: project.key, other, linked: settingsAt(place).linked };
}

/** The uids of all a session's prompts and replies, those that were taken back too. */
export function turnsOfSession(store: Store, caller: Caller, id: string): string[] {
  const { session } = findSession(store, caller, id);
  if (id.trim() !== session && id.length < SHORTEST_ID)
    throw new Error(`Give at least ${SHORTEST_ID} characters of the session's id, ${session}.`);
  return (['prompt', 'reply'] as const).flatMap((kind) => uidsOf(store, { project: 'all', session, kind }));
}
