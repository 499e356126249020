import type { NewFrame } from '@waggle/hive-mind-shim-core';
import { replaySpool, spoolFrame } from '@waggle/hive-mind-store';
import type { HookContext } from './hook-context.js';

const REPLAY_MS = 40;

async function save(frame: NewFrame, context: HookContext): Promise<void> {
  const { id } = await context.bridge.saveMemory(frame);
  if (id !== null && frame.session === context.sessionId) context.session.said.push(id);
}

/** Stores a frame, or else spools it. Resolves to whether it was stored. */
export async function capture(frame: NewFrame, context: HookContext): Promise<boolean> {
  const { dataDir, spool } = context;
  // An external CLI can outlast the deadline, at which the process simply ends, so its frames are spooled first.
  const unspool = spool === 'spool-cli' ? spoolFrame(dataDir, frame, spool) : undefined;
  try {
    await save(frame, context);
  } catch (error) {
    context.report(error);
    if (!unspool) spoolFrame(dataDir, frame, spool);
    return false;
  }
  unspool?.();
  context.health.lastSave = new Date().toISOString();
  await replayWaiting(context);
  return true;
}

/** Stores what earlier hooks could not, for a few milliseconds. */
export async function replayWaiting(context: HookContext): Promise<void> {
  const { dataDir, spool, report } = context;
  await replaySpool(dataDir, (frame) => save(frame, context), { spool, until: Date.now() + REPLAY_MS }).catch(
    report,
  );
}
