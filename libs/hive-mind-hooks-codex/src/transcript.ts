// Codex's session records as turns, for the hooks and for import alike. There are three generations: bare items
// (0.20), events without turn ids (0.98), and events or items between `task_started` and `task_complete`.
import {
  endingOfError,
  insideTag,
  pickNumber,
  pickStringFromObject as pickString,
  pickTime,
  pickValue,
  type RecordedTurn,
  textOf,
  type TranscriptReader,
} from '@waggle/hive-mind-hooks-core/runtime';
import { afterContext, readPrompt } from './prompt.js';
import { answersOfDialog, filesOfEvent, filesOfPatch, followWork } from './tool-calls.js';

/** Types of record, and of event, that hold nothing of the conversation. */
const BOOKKEEPING =
  /^(compacted|dynamic_tools_updated|inter_agent_communication(_metadata)?|token_usage_record|world_state|security_risk_score|realtime_item|session_state)$/;
const OTHER_EVENTS =
  /^(token_count|context_compacted|item_started|thread_\w+|agent_reasoning\w*|(mcp|dynamic)_tool_call_\w+|web_search_\w+|image_generation_\w+|exec_command_\w+|patch_apply_\w+|view_image_tool_call|guardian_assessment|(entered|exited)_review_mode|undo_\w+|collab_\w+|sub_agent_\w+|hook_\w+|plan_update|turn_diff|error|warning|stream_error|background_event|session_configured)$/;
const OTHER_TURN_ITEMS =
  /^(Reasoning|CommandExecution|FileChange|ContextCompaction|WebSearch|Image(View|Generation)|\w+ToolCall|SubAgentActivity|(Entered|Exited)ReviewMode|Sleep|Extension)$/;
const ITEMS =
  /^(message|agent_message|reasoning|compaction\w*|ghost_snapshot|additional_tools|\w+_call|\w+_output)$/;
/** An older fork repeats its parent's records, all stamped at once. */
const COPY_MS = 500;
const COPIED_ID = /^external-import-turn-/;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** Who drives a session, by its first record. */
export function speakerOf(meta: unknown): 'subagent' | 'script' | undefined {
  if (pickValue(meta, 'thread_source') === 'subagent' || pickValue(meta, 'source.subagent'))
    return 'subagent';
  return ['exec', 'mcp'].includes(pickString(meta, 'source') ?? '') ||
    pickValue(meta, 'originator') === 'codex_exec'
    ? 'script'
    : undefined;
}

export const isBareHeader = (record: unknown): boolean =>
  pickValue(record, 'type') === undefined &&
  pickString(record, 'id') !== undefined &&
  pickTime(record, 'timestamp') !== undefined &&
  pickValue(record, 'instructions') !== undefined;

export const isCopiedFromAnotherTool = ({ hostId }: RecordedTurn): boolean => COPIED_ID.test(hostId);

export function readTranscript(): TranscriptReader {
  const turns: RecordedTurn[] = [];
  const messageTimes: string[] = [];
  const calls = new Map<unknown, unknown>();
  const work = followWork();
  let [meta, session, cwd]: [unknown, string, string | undefined] = [undefined, '', undefined];
  let copying: { from: string; at: number } | undefined;
  /** Bare items have no times, so they count on from their header's. */
  let bareClock: number | undefined;
  /** Where there are no turn ids, the time of the first prompt stands for one. */
  let hostId: string | undefined;
  let turn: RecordedTurn | undefined;
  let isStarted = false;
  /** The model's latest words, which are its answer unless it goes on to call a tool. */
  let spoken: RecordedTurn['plan'];
  let isFinal = false;

  function keepAnswer(): void {
    if (spoken) turn?.answers.push(spoken);
    spoken = undefined;
  }

  function open(at: string): RecordedTurn {
    keepAnswer();
    hostId ??= at;
    const isHome = cwd === pickString(meta, 'cwd') || bareClock !== undefined;
    const [remote, branch] = ['git.repository_url', 'git.branch'].map((key) =>
      isHome ? pickString(meta, key) : undefined,
    );
    if (copying && Date.parse(at) - copying.at > COPY_MS) copying = undefined;
    turn = {
      session,
      hostId,
      speaker: 'host',
      where: { cwd, remote, branch },
      asides: [],
      answers: [],
      files: [],
      hasLocalId: !UUID.test(hostId),
      // A turn with an id of its own is told by that.
      copyOf: UUID.test(hostId) ? undefined : copying?.from,
      formerly: { cwd },
    };
    turns.push(turn);
    return turn;
  }

  function takePrompt(message: string, at: string): void {
    const { speaker, text } = readPrompt(message);
    messageTimes.push(at);
    keepAnswer();
    if (turn?.prompt && isStarted && turn.speaker !== 'host') {
      if (speaker !== 'host') turn.asides.push({ text, at });
      return;
    }
    Object.assign(turn && isStarted && !turn.prompt ? turn : open(at), {
      speaker: speaker === 'host' ? speaker : (speakerOf(meta) ?? speaker),
      prompt: { text, at },
      formerly: { cwd, prompt: afterContext(message) },
    });
  }

  function takeWords(message: string, phase: unknown, at: string): void {
    const plan = /^<proposed_plan>/m.test(message) ? insideTag(message, 'proposed_plan') : undefined;
    if (plan && turn) turn.plan = { text: plan, at };
    const text = plan ? message.replace(/<proposed_plan>[^]*<\/proposed_plan>/, '') : message;
    if (text === '<EXTERNAL SESSION IMPORTED>' || !text.trim()) return;
    isFinal = phase === 'final_answer';
    spoken = phase === 'commentary' || text.startsWith('[external_agent_tool_') ? undefined : { text, at };
  }

  function takeItem(item: unknown, at: string): string | undefined {
    const type = pickString(item, 'type') ?? '';
    const text = (): string => textOf(pickValue(item, 'content'));
    if (type === 'message' && pickValue(item, 'role') === 'user') {
      if (text().startsWith('<hook_prompt')) keepAnswer();
      if (bareClock === undefined) return undefined;
      // With events, these items only repeat the conversation, mixed with hook context and summaries.
      const context = insideTag(text(), 'environment_context');
      if (context)
        cwd = insideTag(context, 'cwd') ?? /^Current working directory: (.+)$/m.exec(context)?.[1] ?? cwd;
      if (readPrompt(text()).speaker !== 'host') takePrompt(text(), at);
    } else if (type === 'message' && pickValue(item, 'role') === 'assistant') {
      if (bareClock !== undefined || text().includes('<proposed_plan>')) takeWords(text(), undefined, at);
    } else if (type.endsWith('_call')) {
      spoken = undefined;
      calls.set(pickValue(item, 'call_id'), item);
      if (turn) work.takeCall(item, turn);
    } else if (type.endsWith('_output') && turn) {
      const call = calls.get(pickValue(item, 'call_id'));
      calls.delete(pickValue(item, 'call_id'));
      work.takeOutput(item);
      turn.asides.push(...answersOfDialog(call, item, at));
      if (!isStarted) turn.files.push(...filesOfPatch(call, item));
    }
    return ITEMS.test(type) ? undefined : `an item of type "${type}"`;
  }

  function takeEvent(event: unknown, at: string): string | undefined {
    const type = pickString(event, 'item.type', 'type') ?? '';
    const [id, words] = [
      pickString(event, 'turn_id'),
      pickString(event, 'message', 'item.text') ?? textOf(pickValue(event, 'item.content')),
    ];
    if (type === 'task_started' || type === 'turn_started') {
      keepAnswer();
      [hostId, turn, isStarted] = [id, undefined, true];
    } else if (type === 'user_message' || type === 'UserMessage') {
      hostId = id ?? hostId;
      takePrompt(words, at);
    } else if (type === 'agent_message' || type === 'AgentMessage') {
      if (isStarted) turn ??= open(at);
      takeWords(words, pickString(event, 'phase', 'item.phase'), at);
    } else if (type === 'Plan') (turn ?? open(at)).plan = { text: words, at };
    else if (type === 'HookPrompt') keepAnswer();
    else if (type === 'task_complete' || type === 'turn_complete') {
      const last = pickString(event, 'last_agent_message');
      hostId ??= id;
      if (last) turn ??= open(at);
      const error = pickValue(event, 'error');
      if (last || error) spoken = undefined;
      if (turn)
        turn.ending = error
          ? endingOfError(JSON.stringify(error))
          : last || spoken || turn.plan
            ? 'done'
            : 'failed';
      if (last) takeWords(last, undefined, at);
      keepAnswer();
      messageTimes.push(at);
      [hostId, turn, isStarted] = [undefined, undefined, false];
    } else if (type === 'turn_aborted') {
      if (!isFinal) spoken = undefined;
      if (turn) turn.ending = spoken ? 'done' : 'interrupted';
      keepAnswer();
      [turn, isStarted] = [undefined, false];
    } else if (type === 'thread_rolled_back') {
      keepAnswer();
      const [standing, count] = [
        turns.filter(({ prompt, rewound }) => prompt && !rewound),
        pickNumber(event, 'num_turns'),
      ];
      for (const taken of count > 0 ? standing.slice(-count) : []) taken.rewound = true;
    } else {
      // A command can end, and be reported, turns after it began.
      const files = filesOfEvent(event);
      const own =
        files.length > 0 || type === 'CommandExecution'
          ? (turns.findLast((one) => one.hostId === id) ?? turn)
          : undefined;
      own?.files.push(...files);
      if (own && type === 'CommandExecution') work.takeItem(pickValue(event, 'item'), own);
      if (!OTHER_EVENTS.test(type) && !OTHER_TURN_ITEMS.test(type)) return `an event of type "${type}"`;
    }
    return undefined;
  }

  function takeMeta(payload: unknown, at: string): void {
    const id = pickString(payload, 'id') ?? '';
    if (meta === undefined) [meta, session, cwd] = [payload, id, pickString(payload, 'cwd')];
    // A fork that names a base in another file repeats nothing.
    const from =
      id !== session ? id : !pickValue(payload, 'history_base') && pickString(payload, 'forked_from_id');
    if (from) copying = { from: copying?.from ?? from, at: Date.parse(at) };
  }

  function take(record: unknown): string | undefined {
    const [type, payload, at] = [
      pickString(record, 'type'),
      pickValue(record, 'payload'),
      pickTime(record, 'timestamp'),
    ];
    if (at && isBareHeader(record)) {
      bareClock = Date.parse(at);
      return void takeMeta(record, at);
    }
    if (speakerOf(meta) === 'subagent' || pickValue(record, 'record_type') || BOOKKEEPING.test(type ?? ''))
      return undefined;
    if (bareClock !== undefined && payload === undefined)
      return takeItem(record, new Date(++bareClock).toISOString());
    bareClock = undefined;
    if (!type || !/^(session_meta|turn_context|event_msg|response_item)$/.test(type))
      return type ? `of type "${type}"` : 'of no type';
    if (!at) return 'without its time';
    if (type === 'session_meta') return void takeMeta(payload, at);
    if (!session) return 'before any that names the session';
    if (type === 'turn_context') return void (cwd = pickString(payload, 'cwd') ?? cwd);
    if (turn && pickValue(payload, 'type') !== 'task_started' && !pickValue(payload, 'role'))
      turn.ended_at = at;
    return type === 'event_msg' ? takeEvent(payload, at) : takeItem(payload, at);
  }

  return {
    take,
    finish() {
      keepAnswer();
      return { turns, messageTimes };
    },
  };
}
