// Nobody runs `status` while all seems well, so a hook says when memory is not working, and when a rule has changed.
import type { MemoryBridge } from '@waggle/hive-mind-shim-core';
import {
  DAY_MS,
  errorMessage,
  stableHash,
  truncate,
  visibleLine,
} from '@waggle/hive-mind-shim-core/internal';
import { type bridgeFor, hasLoss, isBusy } from '@waggle/hive-mind-store/internal';
import type { EventAdapter, Lifecycle } from './event-adapter.js';
import { isDue } from './jobs.js';
import type { SessionState } from './session-state.js';

/** A bridge that tells why it fails. A lock is no fault: it passes, and the spool covers for it. */
export function watched(bridge: MemoryBridge, onFault: (cause: string) => void): MemoryBridge {
  function tell(error: unknown): never {
    if (!isBusy(error)) onFault(errorMessage(error));
    throw error;
  }
  return {
    saveMemory: (...args) => bridge.saveMemory(...args).catch(tell),
    recallMemory: (...args) => bridge.recallMemory(...args).catch(tell),
    saveWork: async (...args) => bridge.saveWork?.(...args).catch(tell),
    cleanupFrames: (...args) => bridge.cleanupFrames(...args),
  };
}

function isFirstToday(dataDir: string): boolean {
  // The fault may be that the data folder cannot be written. Loading node:os would cost every hook.
  const temporary = process.env.TMPDIR || process.env.TEMP || '/tmp';
  for (const folder of [dataDir, `${temporary}/hive-mind-${stableHash(dataDir)}`]) {
    try {
      return isDue(folder, 'notice', DAY_MS);
    } catch {
      continue;
    }
  }
  return false;
}

const showsNotices = ({ showsNoticesAt }: EventAdapter, lifecycle: Lifecycle): boolean =>
  showsNoticesAt ? lifecycle === showsNoticesAt : lifecycle !== 'pre-compact';

/** The lines on rules that have changed. Until the host can show them, the session keeps their ids. */
export function dueNews(
  adapter: EventAdapter,
  lifecycle: Lifecycle,
  bridge: ReturnType<typeof bridgeFor>,
  session: SessionState,
): string[] {
  const ids = [...new Set([...(session.untold ?? []), ...bridge.changedRules])];
  if (!adapter.formatNotice || ids.length === 0) return [];
  session.untold = showsNotices(adapter, lifecycle) ? undefined : ids;
  return session.untold ? [] : bridge.newsOf(ids);
}

/** What is wrong, at most once a day. */
function troubleLines(
  { showsNoticesAt }: EventAdapter,
  lifecycle: Lifecycle,
  dataDir: string,
  fault: string | undefined,
): string[] {
  if (lifecycle === 'stop' && !showsNoticesAt) return [];
  const trouble = fault
    ? `memory is not working: ${truncate(visibleLine(fault), 300)}`
    : lifecycle === (showsNoticesAt ?? 'session-start') &&
      hasLoss(dataDir) &&
      'some of your memory is missing';
  const remedy = fault?.includes('`hive-mind ') ? '' : ' Run `hive-mind status`.';
  return trouble && isFirstToday(dataDir) ? [`${trouble}.${remedy}`] : [];
}

/** A hook's output with lines for the user, where the host can show them. */
export function withNotice(
  adapter: EventAdapter,
  lifecycle: Lifecycle,
  output: unknown,
  { dataDir, fault, news }: { dataDir: string; fault: string | undefined; news: readonly string[] },
): unknown {
  if (!adapter.formatNotice || !showsNotices(adapter, lifecycle)) return output;
  const lines = [...troubleLines(adapter, lifecycle, dataDir, fault), ...news].map(
    (line) => `hive-mind: ${line}`,
  );
  return lines.length > 0 ? adapter.formatNotice(lines.join('\n'), output) : output;
}

/** `formatNotice` for a host that shows an output's `systemMessage` to the user alone. */
export const asSystemMessage = (systemMessage: string, output: unknown): unknown => ({
  ...(output as object),
  systemMessage,
});
