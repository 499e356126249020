// What the commands that erase have in common, and what every command does for one that was cut short.
import { warn } from '@waggle/hive-mind-hooks-core/internal';
import { errorMessage, plural } from '@waggle/hive-mind-shim-core/internal';
import { dataFolder, openStore } from '@waggle/hive-mind-store';
import {
  finishErasures,
  isErasing,
  isInOlderFormat,
  isSyncConnected,
  type Outcome,
  type Scrubbed,
} from '@waggle/hive-mind-store/internal';

// Long enough to get past hooks. The user asked for something else, and is not kept waiting for more.
const PATIENCE_MS = 3000;

const MAX_LISTED = 20;

function tryFinishing(dataDir: string): string | undefined {
  try {
    const store = openStore(dataDir, { lockWaitMs: PATIENCE_MS });
    try {
      return finishErasures(store, 0);
    } finally {
      store.close();
    }
  } catch (error) {
    return errorMessage(error);
  }
}

/** Finishes an erasure that was cut short. It never fails the command that it comes before, nor migrates for it. */
export function resumeErasure(): void {
  const dataDir = dataFolder();
  try {
    if (!isErasing(dataDir) || isInOlderFormat(dataDir)) return;
  } catch {
    // The command itself says what is wrong with a data folder that cannot be read.
    return;
  }
  const obstacle = tryFinishing(dataDir);
  warn(
    obstacle ? `An erasure is unfinished: ${obstacle}.` : 'An erasure was unfinished, and is now complete.',
  );
}

/** Where erased text may still be. */
export const remainsOf = ({ obstacle, keptAside }: Outcome): string[] =>
  [
    keptAside &&
      `The damaged databases in ${keptAside} may still hold that text. Delete that folder to erase it there too.`,
    obstacle &&
      `The text may still be in the files: ${obstacle}. The next command, or \`hive-mind compact\`, finishes the erasure.`,
  ].flatMap((warning) => warning || []);

export const warnOfRemains = (outcome: Outcome): void => remainsOf(outcome).forEach(warn);

export function numbered(ids: readonly number[]): string {
  const numbers = ids.slice(0, MAX_LISTED).map((id) => `#${id}`);
  return [...numbers, ...(ids.length > MAX_LISTED ? [`and ${ids.length - MAX_LISTED} more`] : [])].join(', ');
}

/** Where something was found, by number alone. Undefined if nowhere. */
export function places({ ids, files }: Scrubbed): string | undefined {
  const found = [
    ids.length > 0 && `${plural(ids.length, 'frame')} (${numbered(ids)})`,
    files > 0 && `${plural(files, 'file')} of the spool, logs or sessions`,
  ];
  return found.filter(Boolean).join(' and ') || undefined;
}

export const syncHint = (dataDir: string): string[] =>
  isSyncConnected(dataDir)
    ? ['The next sync does the same on the server; `hive-mind sync now` starts it now.']
    : [];
