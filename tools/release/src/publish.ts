import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { ExecutorContext, PromiseExecutor } from '@nx/devkit';
import { hasPassed } from './gate.js';

/** @nx/js does not export its executors, but its manifest says where they are. */
function nxPublisher(workspace: string): PromiseExecutor {
  const load = createRequire(join(workspace, 'package.json'));
  const manifest = load.resolve('@nx/js/package.json');
  const list = join(dirname(manifest), load(manifest).executors);
  return load(join(dirname(list), load(list).executors['release-publish'].implementation)).default;
}

/**
 * The target depends on the gate, but Nx drops dependencies under `--projects`, `--groups` and
 * `--exclude-task-dependencies`, and npm drops `prepublishOnly` under `ignore-scripts`. So the check is here.
 */
export default async function publish(
  options: object,
  context: ExecutorContext,
): Promise<{ success: boolean }> {
  const project = context.projectsConfigurations.projects[context.projectName ?? ''];
  if (project && hasPassed([project.root])) return nxPublisher(context.root)(options, context);
  console.error('The invariant tests have not passed on these files. Run `npm run release:gate` first.');
  return { success: false };
}
