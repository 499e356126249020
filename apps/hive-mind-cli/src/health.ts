import { existsSync } from 'node:fs';
import type { Machine } from '@waggle/hive-mind-hooks-core';
import { type ToolStatus, toolStatus } from '@waggle/hive-mind-hooks-core/internal';
import { countFrames, openStore, type Store } from '@waggle/hive-mind-store';
import {
  checkStore,
  databasePath,
  describeStoreError,
  inboxSize,
  isInOlderFormat,
  memoryProblems,
  readSyncStatus,
  settingsAt,
  spoolDepth,
  type SyncStatus,
  warningsOnRoom,
  whatIsNew,
} from '@waggle/hive-mind-store/internal';
import { allTools } from './choose-tools.js';
import type { HeldStore } from './held-store.js';
import { jobProblems } from './jobs/record.js';
import { callerAt, drainSpool, type Place } from './place.js';
import { type SemanticState, semanticState } from './semantic/state.js';
import { unknownToolSettings } from './settings.js';

export interface Status {
  dataDir: string;
  project: string;
  paused: boolean;
  capture: boolean;
  /** Null when the database cannot be read. */
  frames: { total: number; project: number } | null;
  /** The notes in this project that await a verdict. */
  inbox: number;
  /** The rules that have lately come or gone here. */
  news: string[];
  /** What works, but not as the user would expect. */
  warnings: string[];
  spooled: number;
  /** Null unless sync is connected. */
  sync: SyncStatus | null;
  /** Null unless search by meaning is on. */
  semantic: SemanticState | null;
  problems: string[];
  tools: ToolStatus[];
}

type Stored = Pick<Status, 'frames' | 'inbox' | 'news' | 'warnings' | 'sync' | 'semantic'>;

const NOTHING_STORED: Stored = {
  frames: { total: 0, project: 0 },
  inbox: 0,
  news: [],
  warnings: [],
  sync: null,
  semantic: null,
};

async function describeStored(store: Store, place: Place): Promise<Stored> {
  const { project, dataDir } = place;
  const caller = callerAt(place, 'person');
  return {
    frames: {
      total: countFrames(store, { project: 'all' }),
      project: countFrames(store, { project, global: false }),
    },
    inbox: inboxSize(store, { project }),
    news: whatIsNew(store, caller),
    warnings: await warningsOnRoom(store, caller),
    sync: readSyncStatus(dataDir, store),
    semantic: semanticState(store),
  };
}

/** The spool is drained as a hook would drain it, which cannot migrate. */
async function catchUp(dataDir: string): Promise<string | undefined> {
  const cause = await drainSpool(dataDir);
  return cause && isInOlderFormat(dataDir) ? (checkStore(dataDir) ?? drainSpool(dataDir)) : cause;
}

/** The health of the store, the settings and each tool. It answers however broken they are. */
export async function readStatus(place: Place, machine: Machine, memory?: HeldStore): Promise<Status> {
  const { dataDir } = place;
  const settings = settingsAt(place);
  const problems = [await catchUp(dataDir)];
  let counts: Stored = { ...NOTHING_STORED, frames: null };
  let open: Store | undefined;
  try {
    open = memory
      ? await memory.use((store) => store)
      : existsSync(databasePath(dataDir))
        ? openStore(dataDir, { lockWaitMs: 750 })
        : undefined;
    counts = open ? await describeStored(open, place) : NOTHING_STORED;
  } catch (error) {
    problems.push(describeStoreError(error, dataDir));
  }
  problems.push(
    ...memoryProblems(place, { open }).map(({ detail }) => detail),
    ...unknownToolSettings(dataDir, settings),
    ...jobProblems(dataDir),
  );
  if (!memory) open?.close();
  return {
    dataDir,
    project: place.project.key,
    paused: settings.paused,
    capture: settings.capture,
    ...counts,
    spooled: spoolDepth(dataDir) + spoolDepth(dataDir, 'spool-cli'),
    problems: [...new Set(problems.filter((problem) => problem !== undefined))],
    tools: await Promise.all(
      allTools().map((tool) => toolStatus(tool, { ...machine, projectFolder: place.project.root })),
    ),
  };
}
