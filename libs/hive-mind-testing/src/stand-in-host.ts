/// <reference types="jest" />
import type { HookTool } from '@waggle/hive-mind-hooks-core';
import { shellQuote } from '@waggle/hive-mind-hooks-core/internal';
import { hooksOf, installedIn } from './installed-tool.js';
import { RULE, ruleStatuses } from './rules.js';
import { type ScratchHome, scratchHome } from './scratch-home.js';

const TERMINAL = '/dev/ptmx';

const RUN_HOOK = `const { spawnSync } = require('child_process');
spawnSync('/bin/sh', ['-c', process.env.HOOK_COMMAND], { stdio: [3, 1, 2] });`;

/** A hook reads its host's command line from /proc. */
export const describeWithProc = (title: string, suite: () => void): void =>
  (process.platform === 'linux' ? describe : describe.skip)(title, suite);

/**
 * The same home, in which each shell command is the child of a process with this command line, as a hook is of its
 * host. That process reads from a terminal unless `stdin` names another file.
 */
export function underHost(box: ScratchHome, [program, ...args]: string[], stdin = TERMINAL): ScratchHome {
  const host = ['node', box.write(`../hosts/${program}`, RUN_HOOK), ...args].map(shellQuote).join(' ');
  return {
    ...box,
    shell: (command, options) =>
      box.shell(`exec ${host} 3<&0 <${stdin}`, {
        ...options,
        env: { ...options?.env, HOOK_COMMAND: command },
      }),
  };
}

/** Checks the status of a rule under each of the host's command lines, which show whether a person started it. */
export function describeHostStarts(
  tool: HookTool,
  starts: [line: string, status: 'accepted' | 'proposed', stdin?: string][],
): void {
  describeWithProc(`by how ${tool.name} was started`, () => {
    for (const [line, status, stdin = TERMINAL] of starts)
      it(`a rule under \`${line}\`, with input from ${stdin}, is ${status}`, async () => {
        const { box } = await installedIn(scratchHome(), tool);
        await hooksOf(underHost(box, line.split(' '), stdin), tool).turn({ prompt: RULE });
        expect(ruleStatuses(box)).toEqual([status]);
      });
  });
}
