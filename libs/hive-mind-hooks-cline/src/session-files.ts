// Each session has a folder: a manifest, its messages in one JSON document, and what its last compaction left.
import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { hostFolder, pickList, readJsonFile } from '@waggle/hive-mind-hooks-core/runtime';

export const homeOf = (env: NodeJS.ProcessEnv): string => hostFolder(env, '.cline', env.CLINE_DIR);

export const dataFolder = (env: NodeJS.ProcessEnv): string => env.CLINE_DATA_DIR || join(homeOf(env), 'data');

export const sessionsFolder = (env: NodeJS.ProcessEnv): string =>
  env.CLINE_SESSION_DATA_DIR || join(dataFolder(env), 'sessions');

export const messagesPath = (env: NodeJS.ProcessEnv, session = ''): string =>
  join(sessionsFolder(env), basename(session), `${basename(session)}.messages.json`);

const beside = (messages: string, ending: string): string => messages.replace(/messages\.json$/, ending);

/** Undefined for one that is missing, damaged, no plain file or over the limit. */
export function documentAt(path: string, maxBytes: number): unknown {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= maxBytes ? readJsonFile(path) : undefined;
}

export const manifestBeside = (messages: string): unknown => documentAt(beside(messages, 'json'), 4e6);

export function messagesAt(path: string, maxBytes: number): unknown[] | undefined {
  const document = documentAt(path, maxBytes);
  return document === undefined ? undefined : pickList(document, 'messages');
}

export const isCompactedSince = (messages: string, time: string): boolean =>
  (statSync(beside(messages, 'compaction.json'), { throwIfNoEntry: false })?.mtimeMs ?? 0) > Date.parse(time);
