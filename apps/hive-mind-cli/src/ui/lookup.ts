import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { Frame, Project } from '@waggle/hive-mind-shim-core';
import { fromHome } from '@waggle/hive-mind-shim-core/internal';
import { getFrame, listProjects, type Store } from '@waggle/hive-mind-store';
import type { Caller } from '@waggle/hive-mind-store/internal';
import { HTTPException } from 'hono/http-exception';
import { callerAt, here, type Place } from '../place.js';

export function frameAt(store: Store, id: string | number | undefined): Frame {
  if (!Number.isSafeInteger(Number(id)))
    throw new HTTPException(400, { message: "The address lacks a frame's number." });
  const frame = getFrame(store, Number(id));
  if (!frame)
    throw new HTTPException(404, { message: `There is no frame #${id}. It may have been forgotten.` });
  return frame;
}

/** Where a project's hooks run: its clone, if that is still here, since its settings are there. */
export function placeOfListed({ key, root }: { key: string; root?: string | null }, started: Place): Place {
  if (key === started.project.key) return started;
  const clone = root && existsSync(root) ? here(root) : undefined;
  return clone?.project.key === key ? clone : { ...started, cwd: started.dataDir, project: { key } };
}

export function placeOf(key: string | null | undefined, store: Store, started: Place): Place {
  if (!key || key === started.project.key) return started;
  return placeOfListed(listProjects(store).find((project) => project.key === key) ?? { key }, started);
}

export const personIn = (key: string | null | undefined, store: Store, started: Place): Caller =>
  callerAt(placeOf(key, store, started), 'person');

/** The project of a folder as someone has typed or pasted it. */
export function projectInFolder(typed: string, { cwd }: Place): Project {
  const given = typed.trim().replace(/^(["'])(.*)\1$/, '$2');
  const path = resolve(cwd, fromHome(given, homedir));
  if (!given || !statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new HTTPException(400, {
      message: given ? `${path} is not a folder.` : "Name the project's folder.",
    });
  return here(path).project;
}
