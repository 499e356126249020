import type { ScratchHome } from './scratch-home.js';

/**
 * Runs `drive` on an installed plugin in a process of its own, as a host would load it, and gives its result.
 * The function travels as text, so it can use nothing but its arguments and globals.
 */
export async function drivePlugin<Plugin, Input, Result>(
  box: ScratchHome,
  path: string,
  input: Input,
  drive: (plugin: Plugin, input: Input) => Promise<Result>,
): Promise<Result> {
  const script = `import * as plugin from ${JSON.stringify(box.write('../plugin.mjs', box.read(path)))};
    console.log(JSON.stringify((await (${drive})(plugin, ${JSON.stringify(input)})) ?? null));`;
  const { exit, stdout, stderr } = await box.node(box.write('../host.mjs', script), []);
  if (exit !== 0 || stderr !== '') throw new Error(`The plugin's host ended with ${exit}: ${stderr}`);
  return JSON.parse(stdout);
}
