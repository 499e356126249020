import { cleanText, maybeEmitDiscovery, type Turn } from '@waggle/hive-mind-shim-core';
import { laterId, removeFile, stableHash } from '@waggle/hive-mind-shim-core/internal';
import { framesFor, isOwnPrompt, isResumption, mayCapture } from '@waggle/hive-mind-store/internal';
import { capture, replayWaiting } from './capture.js';
import { confirmPrompt } from './confirm-prompt.js';
import { endWithout, saveUnanswered } from './cut-short.js';
import type { EventAdapter } from './event-adapter.js';
import type { HookContext, HookHandler } from './hook-context.js';
import { markOpen, readMark, recoverOpenTurns } from './open-turns.js';
import { readBack } from './read-back.js';
import { workOf } from './recorded-work.js';
import { forgetContext } from './session-state.js';
import { indexSoon } from './index-job.js';
import { syncSoon } from './sync-job.js';
import { factsOf, latestWork, ownMark, selfContained } from './turn-facts.js';
import { isLatestPrompt, isNewPart, timeInTurn, turnOfPrompt, turnOfReply } from './turns.js';
import { learnWithModel } from './upkeep.js';
import { claimBrief, memoryFor, rehearseBrief } from './wake-up.js';

/** Gives the brief, once for each context that the model starts with. */
export function makeSessionStartHandler(
  adapter: EventAdapter,
  { recallLimit }: { recallLimit?: number } = {},
): HookHandler {
  return {
    adapter,
    lifecycle: 'session-start',
    async run(payload, context) {
      const isRacing = adapter.racesFirstPrompt?.(payload);
      if (!isRacing && adapter.startsAfresh?.(payload)) {
        // A resume that compacts starts twice (Codex 0.177.3), and the first start has given the brief already.
        if (!context.session.compacting) forgetContext(context.session);
        context.session.compacting = false;
      }
      await replayWaiting(context);
      await recoverOpenTurns(context, { meanwhile: () => rehearseBrief(context) }).catch(context.report);
      await syncSoon(context);
      if (adapter.briefsAt === 'prompt') return undefined;
      if (isRacing && !claimBrief(adapter, context)) {
        context.session.briefed = true;
        return undefined;
      }
      return memoryFor(adapter, { brief: true, limit: recallLimit }, context);
    },
  };
}

/** A compaction drops the memory that was given. */
async function noticeCompaction(
  adapter: EventAdapter,
  payload: unknown,
  context: HookContext,
): Promise<void> {
  const name = adapter.lastCompaction?.(payload, context);
  const mark = name && `summary ${stableHash(name)}`;
  if (!mark || context.session.told.includes(mark)) return;
  await makePreCompactHandler(adapter).run(payload, context).catch(context.report);
  context.session.told.push(mark);
}

/** Saves the prompt and recalls for it. A host with no session start gets the brief with its first prompt. */
export function makeUserPromptSubmitHandler(
  adapter: EventAdapter,
  {
    brief = adapter.briefsAt !== undefined || adapter.eventName['session-start'] === undefined,
  }: { brief?: boolean } = {},
): HookHandler {
  return {
    adapter,
    lifecycle: 'user-prompt-submit',
    async run(payload, context) {
      await noticeCompaction(adapter, payload, context);
      const text = adapter.extractPrompt(payload);
      if (!text?.trim()) return undefined;
      const { session, settings, speaker } = context;
      const facts = factsOf(adapter, payload, context);
      const [hostId, mark] = [adapter.extractTurnId?.(payload), ownMark(adapter, context)];
      const { last } = session;
      const opening =
        adapter.isMidTurn && !isLatestPrompt(session, text) && !last?.reply
          ? readMark(mark)?.payload
          : undefined;
      const joined = opening && adapter.isMidTurn?.(payload, opening) ? last?.turn : undefined;
      // Most turns that are cut short fire no hook, so what this session's last one did is saved with its next prompt.
      if (
        last &&
        !joined &&
        (hostId === undefined ? !isLatestPrompt(session, text) : last.hostTurn !== hostId)
      )
        await saveUnanswered(adapter, payload, context, () => last.ending ?? 'cut').catch(context.report);
      await confirmPrompt(adapter, payload, facts, context).catch(context.report);
      const { id, aside } = joined
        ? { id: joined, aside: laterId(joined, text) }
        : turnOfPrompt(session, hostId, text, speaker);
      if (session.last && !mayCapture(settings)) session.last.keptOut = true;
      if (!isOwnPrompt(speaker)) return undefined;
      const said = { text, at: timeInTurn(session) };
      const words = aside ? { asides: [{ ...said, id: aside }] } : { prompt: said };
      const waits = adapter.confirmPrompt !== undefined && !aside;
      const frames = framesFor({ ...facts, id, ...words, speaker: waits ? 'template' : speaker }, settings);
      if (waits && frames.length > 0 && session.last) session.last.unconfirmed ??= said.at;
      if (aside) isNewPart(session, aside);
      if (frames.length > 0)
        context.health.promptsWithoutReply = (context.health.promptsWithoutReply ?? 0) + 1;
      const earlier = session.prompts++ > 0 ? [...session.said] : undefined;
      const saidBefore = session.said.length;
      await capture(frames, context).catch(context.report);
      const promptId = session.said[saidBefore];
      if (frames.length > 0 && !aside && context.spool === 'spool')
        await markOpen(mark, adapter.source, context.project, selfContained(adapter, payload, context)).catch(
          context.report,
        );
      if (!earlier && !session.briefed && adapter.racesFirstPrompt && !claimBrief(adapter, context))
        session.briefed = true;
      // No start has followed the compaction, so a later one is a resume and must not be taken for it.
      if (brief && session.compacting) session.compacting = false;
      // This can take long, so it comes once the prompt is safe.
      const wanted = (brief && !session.briefed) || isResumption(text);
      await recoverOpenTurns(context, { wanted, except: mark }).catch(context.report);
      const prompt = frames[0]?.content ?? cleanText(text);
      return prompt === '' ? undefined : memoryFor(adapter, { brief, prompt, earlier, promptId }, context);
    },
  };
}

/** Saves the reply under its prompt. It gives the model nothing: some hosts would take another turn. */
export function makeStopHandler(
  adapter: EventAdapter,
  { summaryBudgetChars }: { summaryBudgetChars?: number } = {},
): HookHandler {
  return {
    adapter,
    lifecycle: 'stop',
    async run(payload, context) {
      const { settings, session } = context;
      const ending = adapter.extractEnding?.(payload);
      if (ending) return endWithout(adapter, payload, context, ending);
      if (!mayCapture(settings)) return undefined;
      const facts = factsOf(adapter, payload, context);
      await confirmPrompt(adapter, payload, facts, context).catch(context.report);
      const text = (await adapter.extractResponse(payload, context)) ?? '';
      const hostId = adapter.extractTurnId?.(payload);
      const { turn: recorded, corrections } = readBack(adapter, payload, { hostId, reply: text }, context);
      const work = recorded ? undefined : await latestWork(adapter, payload, context);
      // Some hosts end a turn that was cut short like any other, on the words that it had got to.
      if (work?.ending && work.ending !== 'done') return endWithout(adapter, payload, context, work.ending);
      // Some put the remarks between tool calls before the answer.
      const answer = work?.answers?.at(-1)?.text.trim();
      const whole = recorded?.reply?.text ?? (answer && text.trim().endsWith(answer) ? answer : text);
      if (!recorded && !whole.trim())
        return session.last?.hostTurn === hostId ? void removeFile(ownMark(adapter, context)) : undefined;
      const counted = turnOfReply(session, hostId, whole);
      const turn: Turn = {
        ...facts,
        id: counted,
        ...recorded,
        ...(work && workOf(work)),
        ending: undefined,
        reply: whole.trim()
          ? {
              text: whole,
              at: timeInTurn(session),
              parent: adapter.extractParent?.(payload),
              continues: whole.trim() === text.trim() && adapter.continuesReply?.(payload),
            }
          : undefined,
      };
      const frames = framesFor(turn, settings, summaryBudgetChars);
      if (session.last?.reply) removeFile(ownMark(adapter, context));
      const frame = frames.findLast(({ kind }) => kind === 'reply');
      if (frame) context.health.promptsWithoutReply = 0;
      if ((await capture([...corrections, ...frames], context)) && frame) {
        await learnWithModel(context).catch(context.report);
        await maybeEmitDiscovery(frame, {
          enabled: settings.signalEmit,
          url: settings.sidecarUrl,
          token: settings.sidecarToken,
        });
      }
      await syncSoon(context);
      await indexSoon(context.dataDir, context.env).catch(context.report);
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
