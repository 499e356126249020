import { machineOf } from '@waggle/hive-mind-hooks-core';
import { addCommand, output, type ToolStatus } from '@waggle/hive-mind-hooks-core/internal';
import { plural } from '@waggle/hive-mind-shim-core/internal';
import type { Command } from 'commander';
import { localTime, table } from '../format.js';
import { readStatus, type Status } from '../health.js';
import { here } from '../place.js';
import { describeSemantic } from '../semantic/state.js';
import { syncRows } from '../sync-report.js';

function toolRow({ tool, detected, installed, hooks, mcp, lastRun }: ToolStatus): string[] {
  const seen = lastRun ? `last seen running ${localTime(lastRun)}` : installed ? 'never seen running' : '';
  const state = mcp ? 'installed, with MCP' : installed ? 'installed' : 'not installed';
  return [tool, detected ? 'detected' : 'not detected', state, hooks ? seen : 'capture on request only'];
}

function toolNotes({ tool, cliPath, lastError, lastSave, lastRecall, problems }: ToolStatus): string[] {
  const passed = lastError && lastSave && lastSave > lastError.at ? '; it has saved since' : '';
  return [
    cliPath &&
      `memory goes to ${cliPath}, a workspace for each project. That route lacks standing rules, the digest, global notes and our ranking, and search, forget and export do not reach it`,
    lastError && `last error (${localTime(lastError.at)}, ${lastError.event}${passed}): ${lastError.message}`,
    lastRecall && `last recall: ${lastRecall}`,
    ...problems,
  ].flatMap((note) => (note ? [`${tool}: ${note}`] : []));
}

function describe({
  dataDir,
  project,
  paused,
  capture,
  frames,
  inbox,
  news,
  warnings,
  sync,
  semantic,
  problems,
  tools,
}: Status): string[] {
  const state = paused ? ', paused' : capture ? '' : ', capture off';
  const notes = [
    ...problems.map((problem) => `Problem: ${problem}`),
    ...warnings.map((warning) => `Warning: ${warning}`),
    ...tools.flatMap(toolNotes),
  ];
  return [
    ...table([
      ['Memory', `${dataDir}${frames ? `, ${plural(frames.total, 'frame')}` : ', unreadable'}`],
      ['Project', `${project}${frames ? `, ${plural(frames.project, 'frame')}` : ''}${state}`],
      ['Inbox', inbox > 0 ? `${plural(inbox, 'proposed note')}; see \`hive-mind inbox list\`` : 'empty'],
      ...news.map((line, i) => [i === 0 ? 'New' : '', line]),
      ...(semantic ? [['Meaning', describeSemantic(semantic)]] : []),
      ...(sync ? syncRows(sync) : []),
    ]),
    '',
    ...table(tools.map(toolRow)),
    ...(notes.length > 0 ? ['', ...notes] : []),
    ...(tools.some(({ installed }) => installed) ? [] : ['', 'Run `hive-mind install` to begin.']),
  ];
}

export function addStatus(program: Command): void {
  addCommand(program, 'status', 'show the health of the memory and of each tool').action(
    async (flags: { json?: boolean }) => {
      const status = await readStatus(here(), machineOf());
      output(flags, status, () => describe(status));
    },
  );
}
