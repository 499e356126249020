import {
  classifyImportance,
  encodeFrame,
  type HookEvent,
  maybeEmitDiscovery,
} from '@waggle/hive-mind-shim-core';
import { turnUid } from '@waggle/hive-mind-shim-core/internal';
import { capture, replayWaiting } from './capture.js';
import type { EventAdapter } from './event-adapter.js';
import type { HookContext, HookHandler } from './hook-context.js';
import { forgetContext } from './session-state.js';
import { syncSoon } from './sync-job.js';
import { turnOfPrompt, turnOfReply } from './turns.js';
import { learnWithModel } from './upkeep.js';
import { memoryFor } from './wake-up.js';

const eventOf = (
  { source }: EventAdapter,
  { sessionId, project }: HookContext,
  turn: Pick<HookEvent, 'eventType' | 'turnId' | 'text'>,
): HookEvent => ({ source, sessionId, project, ...turn });

/** The turn's changed files. Trouble here must not cost the reply. */
async function changedFiles(
  adapter: EventAdapter,
  payload: unknown,
  context: HookContext,
): Promise<string[]> {
  try {
    return (await adapter.extractFiles?.(payload, context)) ?? [];
  } catch (error) {
    context.report(error);
    return [];
  }
}

/** Gives the brief, once for each context that the model starts with. */
export function makeSessionStartHandler(
  adapter: EventAdapter,
  { recallLimit }: { recallLimit?: number } = {},
): HookHandler {
  return {
    adapter,
    lifecycle: 'session-start',
    async run(payload, context) {
      if (adapter.startsAfresh?.(payload)) {
        // A resume that compacts starts twice (Codex 0.177.3), and the first start has given the brief already.
        if (!context.session.compacting) forgetContext(context.session);
        context.session.compacting = false;
      }
      await replayWaiting(context);
      await syncSoon(context);
      return memoryFor(adapter, { brief: true, limit: recallLimit }, context);
    },
  };
}

/** Saves the prompt and recalls for it. A host with no session start gets the brief with its first prompt. */
export function makeUserPromptSubmitHandler(
  adapter: EventAdapter,
  { brief = adapter.eventName['session-start'] === undefined }: { brief?: boolean } = {},
): HookHandler {
  return {
    adapter,
    lifecycle: 'user-prompt-submit',
    async run(payload, context) {
      const text = adapter.extractPrompt(payload);
      if (!text?.trim()) return undefined;
      const turnId = turnOfPrompt(context.session, adapter.extractTurnId?.(payload), text);
      const event = eventOf(adapter, context, { eventType: 'user-prompt-submit', turnId, text });
      const frame = encodeFrame(event, {
        importance: 'temporary',
        channel: adapter.extractChannel?.(payload),
      });
      if (frame.content === '') return undefined;
      if (context.settings.capture) {
        context.health.promptsWithoutReply = (context.health.promptsWithoutReply ?? 0) + 1;
        await capture(frame, context).catch(context.report);
      }
      return memoryFor(adapter, { brief, prompt: frame.content }, context);
    },
  };
}

/** Saves the reply under its prompt. It never has output: some hosts would take another turn. */
export function makeStopHandler(
  adapter: EventAdapter,
  { summaryBudgetChars }: { summaryBudgetChars?: number } = {},
): HookHandler {
  return {
    adapter,
    lifecycle: 'stop',
    async run(payload, context) {
      const { settings, session, sessionId } = context;
      const text = settings.capture ? await adapter.extractResponse(payload, context) : undefined;
      if (!text?.trim()) return undefined;
      const turnId = turnOfReply(session, adapter.extractTurnId?.(payload), text);
      const frame = encodeFrame(eventOf(adapter, context, { eventType: 'stop', turnId, text }), {
        parent: adapter.extractParent?.(payload) ?? turnUid(adapter.source, sessionId, turnId, 'prompt'),
        channel: adapter.extractChannel?.(payload),
        files: await changedFiles(adapter, payload, context),
        summaryChars: summaryBudgetChars,
      });
      if (frame.content === '') return undefined;
      frame.continues = adapter.continuesReply?.(payload);
      frame.importance = classifyImportance(frame.content);
      context.health.promptsWithoutReply = 0;
      if (await capture(frame, context)) {
        await learnWithModel(context).catch(context.report);
        await maybeEmitDiscovery(frame, {
          enabled: settings.signalEmit,
          url: settings.sidecarUrl,
          token: settings.sidecarToken,
        });
      }
      await syncSoon(context);
      return undefined;
    },
  };
}

/** Lets memory be given again, and tidies the store. It never has output: some hosts would add it to the summary. */
export function makePreCompactHandler(adapter: EventAdapter): HookHandler {
  return {
    adapter,
    lifecycle: 'pre-compact',
    async run(_payload, context) {
      forgetContext(context.session);
      context.session.compacting = true;
      await context.bridge.cleanupFrames(context.project);
      return undefined;
    },
  };
}

export const makeHandlers = (adapter: EventAdapter): HookHandler[] => [
  makeSessionStartHandler(adapter),
  makeUserPromptSubmitHandler(adapter),
  makeStopHandler(adapter),
  makePreCompactHandler(adapter),
];
