import { fileURLToPath } from 'node:url';
import { hooksOf, type RunOptions, scratchHome } from '@waggle/hive-mind-testing';
import { toolNamed } from './choose-tools.js';

export const CLI = fileURLToPath(new URL('../dist/hive-mind.cjs', import.meta.url).href);

/** A user with an empty home, who runs the built command in a project's folder. */
export function newUser() {
  const box = scratchHome();
  const cwd = box.folder('project');
  const run = (args: string[], options?: RunOptions) => box.node(CLI, args, { cwd, ...options });
  async function ok(...args: string[]) {
    const ran = await run(args);
    expect(ran.exit === 0 ? 'passed' : `${args.join(' ')}\n${ran.stdout}${ran.stderr}`).toBe('passed');
    return ran.stdout;
  }
  return {
    box,
    cwd,
    run,
    ok,
    json: async (...args: string[]) => JSON.parse(await ok(...args, '--json')),
    importFrames: (frames: object[]) =>
      ok('import', box.write('frames.jsonl', frames.map((frame) => JSON.stringify(frame)).join('\n'))),
    claude: hooksOf(box, toolNamed('claude-code')),
    codex: hooksOf(box, toolNamed('codex')),
  };
}

export const contentsOf = (frames: { content: string }[]) => frames.map(({ content }) => content);
