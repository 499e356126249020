// Whatever keeps a data folder from saving or recalling, each with its remedy. `status`, `verify` and the viewer ask here.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  DAY_MS,
  errorMessage,
  plural,
  removeFile,
  writePrivateFile,
} from '@waggle/hive-mind-shim-core/internal';
import { countMisdated } from '../db/dates.js';
import { hasMark, readMark } from '../db/marks.js';
import { checkStore, unfinishedRepairs } from '../db/repair.js';
import { describeStoreError, openStore, type Store, tryWriting } from '../db/store.js';
import { databasePath } from '../home/data-folder.js';
import { isErasing } from '../home/erasures.js';
import type { Place } from '../home/place.js';
import { lackOfRoom } from '../home/room.js';
import { spoolDepth, unreadableSpooled } from '../home/spool.js';
import { isSyncConnected, readSyncState } from '../replica/status.js';
import { modelProblem } from '../semantic/setup.js';
import { settingsAt } from './access.js';

export interface Problem {
  about: 'memory' | 'settings' | 'sync';
  /** `fail` where turns are being lost, or nothing is recalled. */
  level: 'fail' | 'warn';
  detail: string;
}

type Found = string | false | undefined;

// Reading every page of a larger database would keep the user waiting; `repair` always does.
const DEEP_CHECK_BYTES = 32 * 1024 * 1024;
// Longer than any hook or batch of an import holds the lock.
const LOCK_WAIT_MS = 750;
const FAILED_SYNCS = 3;
const REFILL =
  "Run `hive-mind restore <backup>` if you have one, else `hive-mind repair`, which offers to import the tools' own history";

// On a full or read-only disk a hook cannot even record its error, so this finds out for itself.
function whyUnwritable(dataDir: string): Found {
  const probe = join(dataDir, 'write-test');
  try {
    if (existsSync(dataDir)) writePrivateFile(probe, Buffer.alloc(64 * 1024));
    removeFile(probe);
    return false;
  } catch (error) {
    return `${dataDir} cannot be written, so turns are not saved: ${errorMessage(error)}. Free some space, or make it writable`;
  }
}

function whatIsMissing(dataDir: string): Found {
  const [path, lost, behind] = [
    databasePath(dataDir),
    readMark(dataDir, 'lost'),
    readMark(dataDir, 'behind'),
  ];
  if (unfinishedRepairs(dataDir).length > 0)
    return 'A repair did not finish, so frames may be missing. Run `hive-mind repair` again';
  if (lost) return `${path} was found missing or empty at ${lost}, and a new one was begun. ${REFILL}`;
  if (behind)
    return `${path} lost its newest ${plural(Number(behind), 'frame')}: its WAL was deleted, or an older copy was put back. ${REFILL}`;
  return (
    !hasMark(dataDir, 'created') &&
    `${path} was copied here alone, and so may lack the newest turns, which were in its WAL. ${REFILL}`
  );
}

function inDatabase(dataDir: string, open: Store | undefined): { fail: Found[]; warn: Found[] } {
  if (!existsSync(databasePath(dataDir)) && !hasMark(dataDir, 'created')) return { fail: [], warn: [] };
  const found: ReturnType<typeof inDatabase> = { fail: [], warn: [] };
  let store = open;
  try {
    store ??= openStore(dataDir, { lockWaitMs: LOCK_WAIT_MS });
    found.fail.push(
      checkStore(dataDir, { deep: statSync(databasePath(dataDir)).size < DEEP_CHECK_BYTES, open: store }),
    );
    const misdated = countMisdated(store);
    found.warn.push(
      whatIsMissing(dataDir),
      misdated > 0 &&
        `${plural(misdated, 'frame')} dated in the future: a clock was far ahead, or this one is behind. Set it right, then run \`hive-mind repair --dates\``,
    );
    if (!store.isReadOnly) tryWriting(store, LOCK_WAIT_MS);
  } catch (error) {
    found.fail.push(describeStoreError(error, dataDir));
  } finally {
    if (!open) store?.close();
  }
  return found;
}

function inSpool(dataDir: string): Found[] {
  const [waiting, unreadable] = [
    spoolDepth(dataDir) + spoolDepth(dataDir, 'spool-cli'),
    unreadableSpooled(dataDir),
  ];
  return [
    waiting > 0 && `${plural(waiting, 'frame')} in the spool, to be stored once memory works again`,
    unreadable.length > 0 &&
      `${plural(unreadable.length, 'spool file')} held no readable frame and had to be set aside, such as ${unreadable[0]}. Run \`hive-mind repair\``,
  ];
}

function inErasure(dataDir: string): Found {
  if (!isErasing(dataDir)) return false;
  const lack = lackOfRoom(dataDir);
  const remedy = lack
    ? `: ${lack}, then run \`hive-mind compact\``
    : '. Run `hive-mind compact`, which finishes it or says what is in the way';
  return `An erasure is unfinished, so forgotten text may still be in the files${remedy}`;
}

function inSync(dataDir: string): Found {
  const {
    lastError,
    lastSuccess = '',
    failures = 0,
  } = isSyncConnected(dataDir) ? readSyncState(dataDir) : {};
  if (!lastError) return false;
  const isLasting = failures >= FAILED_SYNCS || Date.parse(lastError.at) - Date.parse(lastSuccess) > DAY_MS;
  return (
    isLasting &&
    `sync keeps failing: ${lastError.message}. Mend that and run \`hive-mind sync now\`, or \`hive-mind sync disconnect\``
  );
}

/** It answers however broken things are. A server lends the store that it has `open`; `skipDatabase` leaves that shut. */
export function memoryProblems(
  place: Place,
  { env, open, skipDatabase = false }: { env?: NodeJS.ProcessEnv; open?: Store; skipDatabase?: boolean } = {},
): Problem[] {
  const { dataDir } = place;
  const as = (about: Problem['about'], level: Problem['level'], found: Found[]): Problem[] =>
    found.flatMap((detail) => (detail ? { about, level, detail } : []));
  const { problems, unreadable } = settingsAt(place, env);
  const database = skipDatabase ? { fail: [], warn: [] } : inDatabase(dataDir, open);
  return [
    ...as('memory', 'fail', [whyUnwritable(dataDir), ...database.fail]),
    ...problems.flatMap((problem) => as('settings', problem === unreadable ? 'fail' : 'warn', [problem])),
    ...as('memory', 'warn', [
      ...database.warn,
      ...inSpool(dataDir),
      inErasure(dataDir),
      modelProblem(dataDir),
    ]),
    ...as('sync', 'warn', [inSync(dataDir)]),
  ];
}
