import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { HookTool, Machine } from '@waggle/hive-mind-hooks-core';
import { framesOfHistory } from '@waggle/hive-mind-hooks-core/internal';
import type { Project } from '@waggle/hive-mind-shim-core';
import { errorMessage, safeJsonParse, unlessMissing } from '@waggle/hive-mind-shim-core/internal';
import { identifyProject } from '@waggle/hive-mind-store';
import type { ImportItem } from './ingest.js';
import { readLines } from './lines.js';

/** A tool's session files, oldest first, so that a session is read before its forks. */
export function sessionFiles(tool: HookTool, machine: Machine): string[] {
  return (tool.history?.folders(machine) ?? [])
    .flatMap((folder) =>
      (unlessMissing(() => readdirSync(folder, { recursive: true })) ?? []).map((name) =>
        join(folder, String(name)),
      ),
    )
    .filter((path) => /\.jsonl(\.zst)?$/.test(path))
    .map((path) => ({ path, born: statSync(path, { throwIfNoEntry: false })?.birthtimeMs ?? 0 }))
    .sort((a, b) => a.born - b.born)
    .map(({ path }) => path);
}

/** The turns of one session file. A line or a file that cannot be read is reported, and the rest goes on. */
export async function* readSession(
  { name, history }: HookTool,
  path: string,
  onBytes?: (count: number) => void,
): AsyncGenerator<ImportItem> {
  const problems: ImportItem[] = [];
  const projects = new Map<string, Project>();
  function projectOf(cwd: string): Project {
    const project = projects.get(cwd) ?? identifyProject(cwd);
    projects.set(cwd, project);
    return project;
  }

  async function* parsedLines(): AsyncGenerator<unknown> {
    let broken = 0;
    let first = '';
    try {
      for await (const { number, text } of readLines(path, onBytes)) {
        const line = text === undefined ? undefined : safeJsonParse(text);
        if (line !== undefined) yield line;
        else if (broken++ === 0) first = `line ${number}: ${text === undefined ? 'over 32 MB' : 'not JSON'}`;
      }
    } catch (error) {
      problems.push({ problem: errorMessage(error) });
    }
    if (broken > 0)
      problems.push({
        problem: `${path}, ${first}${broken > 1 ? `, and ${broken - 1} more` : ''}`,
        lines: broken,
      });
  }

  if (!history) return;
  yield* framesOfHistory(name, history.read(parsedLines()), projectOf);
  yield* problems;
}
