import { existsSync } from 'node:fs';
import type { Frame } from '@waggle/hive-mind-shim-core';
import { getFrame, listProjects, type Store } from '@waggle/hive-mind-store';
import { HTTPException } from 'hono/http-exception';
import * as z from 'zod';
import { here, type Place } from '../place.js';

export function frameAt(store: Store, id: string): Frame {
  const frame = getFrame(store, z.coerce.number().int().parse(id));
  if (!frame)
    throw new HTTPException(404, { message: `There is no frame #${id}. It may have been forgotten.` });
  return frame;
}

/** Where a project's hooks run: its clone, if that is still here, since its settings are there. */
export function placeOf(key: string | undefined, store: Store, started: Place): Place {
  if (!key || key === started.project.key) return started;
  const root = listProjects(store).find((project) => project.key === key)?.root;
  const clone = root && existsSync(root) ? here(root) : undefined;
  return clone?.project.key === key ? clone : { ...started, cwd: started.dataDir, project: { key } };
}
