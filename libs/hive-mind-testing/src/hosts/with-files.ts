import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Adds the files that `root` lacks for as long as `work` takes. One that exists is left alone. */
export async function withFiles<T>(
  root: string,
  files: Record<string, string>,
  work: () => Promise<T>,
): Promise<T> {
  const added = Object.entries(files)
    .map(([name, text]) => ({ path: join(root, name), text }))
    .filter(({ path }) => !existsSync(path))
    .map(({ path, text }) => {
      const madeFolder = mkdirSync(dirname(path), { recursive: true }) !== undefined;
      writeFileSync(path, text);
      return { path, madeFolder };
    });
  try {
    return await work();
  } finally {
    for (const { path, madeFolder } of added.reverse()) {
      rmSync(path, { force: true });
      if (madeFolder && readdirSync(dirname(path)).length === 0) rmdirSync(dirname(path));
    }
  }
}
