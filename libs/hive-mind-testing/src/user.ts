import { fileURLToPath } from 'node:url';
import { type Ran, type RunOptions, type ScratchHome, scratchHome } from './scratch-home.js';

/** The built `hive-mind` command. */
export const CLI = fileURLToPath(
  new URL('../../../apps/hive-mind-cli/dist/hive-mind.cjs', import.meta.url).href,
);

/** Someone who runs the built command in a project's folder. */
export interface CliUser {
  box: ScratchHome;
  cwd: string;
  run(args: string[], options?: RunOptions): Promise<Ran>;
  /** Gives the command's stdout, and fails with all that it printed unless it exits 0. */
  ok(...args: string[]): Promise<string>;
  json(...args: string[]): Promise<unknown>;
  /** Calls one of the MCP server's tools, and gives its answer. */
  call(tool: string, args: object): Promise<string>;
  importFrames(frames: readonly object[]): Promise<string>;
}

export function cliUser(box = scratchHome(), cwd = box.folder('project')): CliUser {
  const run: CliUser['run'] = (args, options) => box.node(CLI, args, { cwd, ...options });
  async function ok(...args: string[]): Promise<string> {
    const { exit, stdout, stderr } = await run(args);
    if (exit !== 0) throw new Error(`hive-mind ${args.join(' ')} ended with ${exit}:\n${stdout}${stderr}`);
    return stdout;
  }
  return {
    box,
    cwd,
    run,
    ok,
    json: async (...args) => JSON.parse(await ok(...args, '--json')),
    call: (tool, args) => ok('mcp', 'call', tool, '--args', JSON.stringify(args)),
    importFrames: (frames) =>
      ok('import', box.write('frames.jsonl', frames.map((frame) => JSON.stringify(frame)).join('\n'))),
  };
}
