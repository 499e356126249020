import { existsSync, statSync } from 'node:fs';
import { type HookTool, machineOf } from '@waggle/hive-mind-hooks-core';
import { UsageError } from '@waggle/hive-mind-hooks-core/internal';
import type { Project } from '@waggle/hive-mind-shim-core';
import { safeJsonParse, sizeOf } from '@waggle/hive-mind-shim-core/internal';
import { identifyProject, listProjects, type Store } from '@waggle/hive-mind-store';
import { allTools, findTool, toolNamed } from '../choose-tools.js';
import type { Place } from '../place.js';
import { withProgress } from '../progress.js';
import { indexNow } from '../semantic/catch-up.js';
import { readExport } from './export-file.js';
import { findHistory, oldestFirst, type PastSource } from './find-history.js';
import { type ImportReport, ingest } from './ingest.js';
import { readLines } from './lines.js';
import { readMindFile } from './mind-file.js';
import { type OwnFile, ownFilesOf, readOwnFiles } from './own-files.js';

type Source = PastSource | { path: string; format: 'export' | 'mind' };

const LINES_TO_RECOGNISE = 20;

const toolsWithHistory = (): HookTool[] => allTools().filter(({ history }) => history);

const sessionsOf = (tool: HookTool): Source[] => findHistory(tool, machineOf());

async function formatOf(path: string): Promise<HookTool | 'export' | 'mind'> {
  // A pipe can be read only once.
  if (path === '-' || statSync(path, { throwIfNoEntry: false })?.isFIFO()) return 'export';
  for await (const { number, text = '' } of readLines(path)) {
    if (text.startsWith('SQLite format 3')) return 'mind';
    const line = safeJsonParse(text);
    const tool = toolsWithHistory().find(({ history }) => history?.recognises(line));
    if (tool || number >= LINES_TO_RECOGNISE) return tool ?? 'export';
  }
  return 'export';
}

async function sourcesNamed(name: string, remembered: () => OwnFile[]): Promise<Source[]> {
  // A bare word that is no file was meant for a tool.
  const tool = /^[a-z][a-z-]*$/.test(name) && !existsSync(name) ? toolNamed(name) : findTool(name);
  if (!tool) {
    const format = await formatOf(name);
    return [typeof format === 'string' ? { path: name, format } : { path: name, tool: format.name }];
  }
  if (tool.history) return sessionsOf(tool);
  if (remembered().some((file) => file.tool === tool.name)) return [];
  throw new UsageError(
    `${tool.displayName}'s past sessions cannot be imported: it keeps none that can be read.`,
  );
}

const toolsAmong = (names: readonly string[]): HookTool[] =>
  names.length > 0 ? names.flatMap((name) => findTool(name) ?? []) : allTools();

/** This project, and every other that has a folder on this machine. */
const localProjects = (store: Store, { project }: Place): Project[] => [
  project,
  ...listProjects(store).flatMap(({ key, root }) =>
    root && key !== project.key && existsSync(root) ? identifyProject(root) : [],
  ),
];

export type Imported = ImportReport & {
  files: number;
  /** Those of the added frames that came from the tools' own files, and wait in the inbox. */
  proposed?: number;
};

/** Proposes the rules in the named tools' files, or in every tool's, for this project and for the user. */
export async function importRules(
  names: string[],
  store: Store,
  place: Place,
  options: { dryRun?: boolean },
): Promise<Imported> {
  const stranger = names.find((name) => !findTool(name));
  if (stranger) throw new UsageError(`--rules takes the names of tools, and "${stranger}" is none.`);
  const files = ownFilesOf(toolsAmong(names), 'rules', [place.project], machineOf());
  const report = await ingest(store, [readOwnFiles(files)], options);
  return { files: files.length, ...report, proposed: report.added };
}

/** Imports from the named tools and files, or with no name from every tool's past sessions and own memory. */
export async function importFrom(
  names: string[],
  store: Store,
  place: Place,
  options: { dryRun?: boolean },
): Promise<Imported> {
  const memoryFiles = (): OwnFile[] =>
    ownFilesOf(toolsAmong(names), 'memory', localProjects(store, place), machineOf());
  const sources =
    names.length > 0
      ? (await Promise.all(names.map((name) => sourcesNamed(name, memoryFiles)))).flat()
      : toolsWithHistory().flatMap(sessionsOf);
  const total = sources
    .filter((source) => !('format' in source && source.format === 'mind'))
    .reduce((sum, { path }) => sum + sizeOf(path), 0);
  const report = await withProgress('Importing', total, async (onBytes) => {
    const readers = sources.flatMap((source) =>
      !('format' in source)
        ? []
        : source.format === 'mind'
          ? readMindFile(source.path, store, place)
          : readExport(source.path, place, onBytes),
    );
    // A tool can copy sessions from one that comes earlier in the table.
    const sessions = toolsWithHistory().flatMap(({ name }) => {
      const own = sources.filter((source): source is PastSource => 'tool' in source && source.tool === name);
      return [...own.filter(({ isStore }) => isStore), ...oldestFirst(own.filter(({ isStore }) => !isStore))];
    });
    const folders = localProjects(store, place).flatMap(({ root }) => root ?? []);
    if (sessions.length > 0)
      readers.push(
        (await import('./sessions.part.js')).readSessions(
          { sources: sessions, folders: [place.cwd, ...folders] },
          onBytes,
        ),
      );

    return ingest(store, readers, options);
  });
  if (!options.dryRun) await indexNow(store);
  // The sessions have made their projects known.
  const remembered = memoryFiles();
  if (remembered.length === 0) return { files: sources.length, ...report };
  const fromSessions = report.added;
  await ingest(store, [readOwnFiles(remembered)], options, report);
  return { files: sources.length + remembered.length, ...report, proposed: report.added - fromSessions };
}
