import { machineOf } from '@waggle/hive-mind-hooks-core';
import { countFrames, listProjects, loadSettings, type Store } from '@waggle/hive-mind-store';
import {
  activityByTool,
  isSyncConnected,
  revisionOf,
  setPaused,
  settingsAt,
  toolsAfter,
} from '@waggle/hive-mind-store/internal';
import type { Activity, Health, Overview, ProjectState, Pulse } from '@waggle/hive-mind-viewer';
import { Hono } from 'hono';
import * as z from 'zod';
import { localTime } from '../format.js';
import { readStatus } from '../health.js';
import type { HeldStore } from '../held-store.js';
import { here, type Place } from '../place.js';
import { placeOf, placeOfListed } from './lookup.js';
import { answer, type Query } from './query.js';
import { syncInChild } from './sync-child.js';

const CHART_DAYS = 30;

const PAUSE = z.strictObject({ project: z.string().optional(), paused: z.boolean() });

function readActivity(store: Store, { project }: Query): Activity {
  const today = new Date();
  const midnights = Array.from({ length: CHART_DAYS }, (_, i) =>
    new Date(today.getFullYear(), today.getMonth(), today.getDate() - CHART_DAYS + 1 + i).toISOString(),
  );
  return {
    days: midnights.map((midnight) => localTime(midnight).slice(0, 10)),
    counts: activityByTool(store, { project }, midnights[0] ?? ''),
  };
}

/** Without a key, for all projects. */
function stateOf(key: string | undefined, store: Store, started: Place): ProjectState {
  const everywhere = loadSettings(store.dataDir, { env: process.env });
  const { paused, capture, recall } = key ? settingsAt(placeOf(key, store, started)) : everywhere;
  const pausedProjects = key
    ? []
    : listProjects(store).flatMap((one) => (settingsAt(placeOfListed(one, started)).paused ? one.key : []));
  return { paused, pausedEverywhere: everywhere.paused, pausedProjects, capture, recalls: recall !== 'off' };
}

export function stateRoutes(memory: HeldStore): Hono {
  const tools = new Map<string, number>();
  function readOverview(store: Store, { project }: Place): Overview {
    for (const { tool, lastId } of toolsAfter(store, Math.max(0, ...tools.values()))) tools.set(tool, lastId);
    return {
      here: project.key,
      projects: listProjects(store).map(({ key, frames }) => ({ key, frames })),
      tools: [...tools.keys()].sort(),
      frames: countFrames(store, { project: 'all' }),
    };
  }

  return new Hono()
    .get(
      '/pulse',
      answer(memory, (store): Pulse => ({ revision: revisionOf(store) })),
    )
    .get('/overview', async (c) => c.json(await memory.use(readOverview)))
    .get('/activity', answer(memory, readActivity))
    .get('/health', async (c) => {
      const key = c.req.query('project');
      // It must answer when the store does not.
      const chosen =
        key && (await memory.use((store, started) => placeOf(key, store, started)).catch(() => undefined));
      return c.json((await readStatus(chosen || here(), machineOf(), memory)) satisfies Health);
    })
    .get(
      '/project',
      answer(memory, (store, _, request, started) => stateOf(request.query('project'), store, started)),
    )
    .post('/pause', async (c) => {
      const { project: key, paused } = PAUSE.parse(await c.req.json());
      const state = await memory.use((store, started) => {
        setPaused(store.dataDir, key ? placeOf(key, store, started).project : null, paused);
        return stateOf(key, store, started);
      });
      return c.json(state);
    })
    .post('/sync', async (c) => c.json({ synced: isSyncConnected(here().dataDir) && (await syncInChild()) }));
}
