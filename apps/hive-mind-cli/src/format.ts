import type { Frame } from '@waggle/hive-mind-shim-core';
import { truncate, visibleLine } from '@waggle/hive-mind-shim-core/internal';
import { isFromColleague } from '@waggle/hive-mind-store/internal';

/** `2026-05-31 14:05`, in the user's own zone. */
export function localTime(iso: string): string {
  const date = new Date(iso);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000)
    .toISOString()
    .slice(0, 16)
    .replace('T', ' ');
}

/** Rows as lines, with every column but the last padded to its widest cell. */
export function table(cells: readonly (readonly string[])[]): string[] {
  const rows = cells.map((row) => row.map(visibleLine));
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 0, cell.length)));
  return rows.map((row) =>
    row
      .map((cell, i) => cell.padEnd(widths[i] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

export const frameLines = (frames: readonly Frame[], { allProjects = false } = {}): string[] =>
  table(
    frames.map((frame) => [
      `#${frame.id}`,
      localTime(frame.created_at),
      isFromColleague(frame) ? `by ${frame.author}` : frame.tool,
      frame.status === 'accepted'
        ? (frame.category ?? frame.kind)
        : `${frame.category ?? frame.kind} (${frame.status})`,
      ...(allProjects ? [frame.project ?? 'global'] : []),
      truncate(frame.summary, 200),
    ]),
  );

export const ENDINGS = {
  done: 'done',
  limit: 'rate limit',
  interrupted: 'interrupted',
  failed: 'error',
  cut: 'cut off',
  running: 'running',
  unknown: 'no reply',
};

/** What a frame's turn did, as rows of a name and a value. */
export function workLines({ facts: { ending, steps = [], commands = [] } = {}, files }: Frame): string[][] {
  return [
    ...steps.map(({ step, state }) => [state === 'todo' ? 'to do' : state, step]),
    ...commands.flatMap(({ line, failed, unfinished, error }) => [
      [failed ? 'failed' : unfinished ? 'started' : 'ran', line],
      ...(error?.split('\n').map((told) => ['', `  ${told}`]) ?? []),
    ]),
    ...(files ? [['files', files.join(', ')]] : []),
    ...(ending ? [['ending', ENDINGS[ending]]] : []),
  ];
}
