import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installTool, machineOf } from '@waggle/hive-mind-hooks-core';
import { addCommand, output, playEvent } from '@waggle/hive-mind-hooks-core/internal';
import type { Command } from 'commander';
import { toolNamed } from '../choose-tools.js';

const PROMPT = 'Which queue should the billing service use for its retry jobs?';
const REPLY =
  'We decided on a PostgreSQL table with SKIP LOCKED for the retry queue, because billing already has that database and a job must commit with its invoice.';
const LATER_PROMPT = 'Add exponential backoff to the billing retry queue.';

async function playDemo(home: string): Promise<string> {
  const { PATH, SystemRoot, ComSpec } = process.env;
  const machine = machineOf({ HOME: home, USERPROFILE: home, PATH, SystemRoot, ComSpec });
  const [claudeCode, codex] = [toolNamed('claude-code'), toolNamed('codex')];
  const turn = { cwd: join(home, 'billing'), session: 'demo-1', prompt: PROMPT, reply: REPLY };
  mkdirSync(turn.cwd);
  for (const tool of [claudeCode, codex]) await installTool(tool, machine);
  for (const lifecycle of ['session-start', 'user-prompt-submit', 'stop'] as const)
    playEvent(claudeCode, machine, lifecycle, turn);
  const context = playEvent(codex, machine, 'user-prompt-submit', {
    ...turn,
    session: 'demo-2',
    prompt: LATER_PROMPT,
  });
  if (!context)
    throw new Error(
      `The hooks gave no memory. If ${tmpdir()} is mounted noexec, set TMPDIR to another folder.`,
    );
  return context;
}

export function addDemo(program: Command): void {
  addCommand(program, 'demo', 'watch a memory pass from Claude Code to Codex, in a throwaway home').action(
    async (flags: { json?: boolean }) => {
      const home = mkdtempSync(join(tmpdir(), 'hive-mind-demo-'));
      const context = await playDemo(home).finally(() => rmSync(home, { recursive: true, force: true }));
      output(flags, { prompt: PROMPT, reply: REPLY, laterPrompt: LATER_PROMPT, context }, () => [
        'Installed the Claude Code and Codex hooks in a throwaway home. Your own files are not touched.',
        '',
        '1. A sample turn goes through the Claude Code hooks.',
        `   You:    ${PROMPT}`,
        `   Claude: ${REPLY}`,
        '',
        '2. Later, a prompt goes through the Codex hook.',
        `   You:    ${LATER_PROMPT}`,
        '',
        "3. Codex's model receives this with the prompt:",
        '',
        context,
        '',
        'Run `hive-mind install` to have this in your own tools.',
      ]);
    },
  );
}
