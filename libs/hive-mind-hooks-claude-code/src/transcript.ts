// Claude Code's session records as turns, for the hooks and for import alike.
import { sep } from 'node:path';
import {
  blocksOfType,
  identifyProject,
  isRecord,
  noteEnding,
  ofType,
  pickList,
  pickStringFromObject as pickString,
  pickTime,
  pickValue,
  type RecordedTurn,
  textOf,
  type TranscriptReader,
} from '@waggle/hive-mind-hooks-core/runtime';
import { isScript, readPrompt } from './prompt.js';
import { followChain, type Link } from './rewinds.js';
import { followWork } from './work.js';

/** Types of record that hold nothing of the conversation. */
const BOOKKEEPING =
  /^(system|summary|progress|queue-operation|last-prompt|api-request.*|atis-latch|call-started|tools-used|cost-state|(permission-)?mode|file-history-.*|(ai|custom)-title|tag|pr-link|agent-(name|color|setting)|task-summary|worktree-state|attribution-snapshot|content-replacement|saved_hook_context|bridge-session|relocated)$/;
const REFUSAL_REASON = /(?:the user said|reason for the rejection):\s+([^]+?)(?:\n\nNote: [^]*)?$/;

const isFlagged = (record: unknown, ...flags: string[]): boolean =>
  flags.some((flag) => pickValue(record, flag) === true);

const blocksOf = (content: unknown): string[] =>
  (Array.isArray(content) ? content.map((block) => textOf([block])) : [textOf(content)]).filter((text) =>
    text.trim(),
  );

export const linkOf = (record: unknown): Link => ({
  uuid: pickString(record, 'uuid'),
  parent: pickValue(record, 'parentUuid') === null ? null : pickString(record, 'parentUuid'),
});

/** `origin` is on a prompt's record and on a queued one's attachment. */
const isFromHost = (holder: unknown): boolean =>
  (pickString(holder, 'origin.kind') ?? 'human') !== 'human' ||
  pickValue(holder, 'promptSource') === 'system';

/** What an import of database format 1 took from a prompt's record. */
function formerReading(record: unknown, text: string, opened: string | undefined): RecordedTurn['formerly'] {
  const cwd = pickString(record, 'cwd');
  const wasDropped = /^\s*<(task-notification|command-name|local-command-)/.test(text) || isFromHost(record);
  const isBelow = cwd !== undefined && cwd.startsWith(opened + sep) && !identifyProject(cwd).repository;
  return { prompt: wasDropped ? undefined : text, cwd: isBelow ? opened : cwd };
}

/** The answers to an `AskUserQuestion` dialog. Several picks are joined with commas. */
function answersIn(result: unknown, at: string): RecordedTurn['asides'] {
  const answers = pickValue(result, 'answers');
  return pickList(result, 'questions').flatMap((asked) => {
    const question = pickString(asked, 'question') ?? '';
    const answer = isRecord(answers) ? answers[question] : undefined;
    if (answer === undefined) return [];
    let rest = `, ${[answer].flat().join(', ')}, `;
    const labels = pickList(asked, 'options').flatMap((option) => pickString(option, 'label') ?? []);
    const chosen = labels.filter((label) => rest.includes(`, ${label}, `));
    for (const label of chosen) rest = rest.replace(`, ${label}, `, ', ');
    const annotations = pickValue(result, 'annotations');
    const notes = isRecord(annotations) ? pickString(annotations[question], 'notes') : undefined;
    return { question, chosen, text: [rest.slice(2, -2), notes].filter(Boolean).join('\n'), at };
  });
}

/** A turn is where the model last went, as its `Stop` event would say. */
function followFolder(where: RecordedTurn['where'], cwd: string | undefined): void {
  if (!cwd || cwd === where.cwd || cwd === where.opened) return;
  if (where.cwd && where.cwd !== where.opened)
    where.passed = [...new Set([...(where.passed ?? []), where.cwd])];
  where.cwd = cwd;
}

/** `tasks` is the session's task list as it stands, for a reader that does not start at the beginning. */
export function readTranscript(tasks: readonly unknown[] = []): TranscriptReader {
  const turns: RecordedTurn[] = [];
  const messageTimes: string[] = [];
  const seen = new Set<string>();
  const chain = followChain();
  const takeWork = followWork(tasks);
  let opened: string | undefined;
  /** The model's latest words, which are its answer unless it goes on to call a tool. */
  let spoken: { id: unknown; text: string; at: string } | undefined;
  let planCall: { id: unknown; before: RecordedTurn['plan'] } | undefined;
  const afterEarlierPlans = (text: string, at: string): RecordedTurn['plan'] => ({
    text: !planCall?.before || planCall.before.text === text ? text : `${planCall.before.text}\n\n${text}`,
    at,
  });
  /** The arguments of a slash command that has not reached the model. */
  let commandArguments: string | undefined;

  function keepAnswer(): void {
    if (spoken) turns.at(-1)?.answers.push({ text: spoken.text, at: spoken.at });
    spoken = undefined;
  }

  /** A built-in command is no request. Sentences given to one, as to /compact, are kept with the turn before. */
  function endTurn(): void {
    keepAnswer();
    const [before, turn] = [turns.at(-2), turns.at(-1)];
    if (turn?.prompt && commandArguments !== undefined) {
      if (/\s/.test(commandArguments)) (before ?? turn).asides.push(turn.prompt);
      turn.speaker = 'host';
      if (before) turns.pop();
    }
    commandArguments = undefined;
  }

  function takePrompt(record: unknown, session: string, at: string): void {
    const blocks = blocksOf(pickValue(record, 'message.content'));
    if (blocks[0]?.startsWith('[Request interrupted')) blocks.shift();
    else if (blocksOfType(record, 'image').length > 0 && blocks.length === 0) blocks.push('');
    if (blocks.length === 0) return chain.pass(linkOf(record), true);
    const prompt = readPrompt(blocks);
    // An editor's prompts come through the SDK too, and `claude -p` under a terminal session can inherit its `cli`.
    const entrypoint =
      [pickString(record, 'entrypoint'), pickString(record, 'promptSource')].find(
        (name) => name && name !== 'cli',
      ) ?? '';
    endTurn();
    commandArguments = prompt.commandArguments;
    const isHost = prompt.speaker === 'host' || isFromHost(record);
    const turn: RecordedTurn = {
      session,
      hostId: pickString(record, 'promptId', 'uuid') ?? at,
      speaker: isHost ? 'host' : isScript(entrypoint) ? 'script' : prompt.speaker,
      where: { cwd: pickString(record, 'cwd'), opened, branch: pickString(record, 'gitBranch') },
      prompt: { text: prompt.text, at },
      asides: [],
      answers: [],
      files: [],
      formerly: formerReading(record, blocks.join('\n'), opened),
    };
    turns.push(turn);
    chain.open(linkOf(record), turn);
  }

  function takeResults(record: unknown, turn: RecordedTurn, at: string): void {
    const result = pickValue(record, 'toolUseResult');
    turn.asides.push(...answersIn(result, at));
    for (const block of blocksOfType(record, 'tool_result')) {
      const [isError, text] = [isFlagged(block, 'is_error'), textOf(pickValue(block, 'content'))];
      // A command's own output can hold any words.
      const isRefusal = isError && !/^(Exit code|Error\b|<tool_use_error>|MCP error)/.test(text);
      const reason = isRefusal ? REFUSAL_REASON.exec(text)?.[1] : undefined;
      if (reason) turn.asides.push({ text: readPrompt([reason]).text, at });
      if (!planCall || planCall.id !== pickValue(block, 'tool_use_id')) continue;
      // The user can edit a plan before approving it. A script has nobody to approve one.
      const approved = pickString(result, 'plan');
      if (approved) turn.plan = afterEarlierPlans(approved, at);
      else if (isError && turn.speaker !== 'script') turn.plan = planCall.before;
    }
  }

  function takeAssistant(record: unknown, turn: RecordedTurn, at: string): void {
    if (isFlagged(record, 'isApiErrorMessage') || pickValue(record, 'message.model') === '<synthetic>')
      return;
    commandArguments = undefined;
    const [id, text] = [pickValue(record, 'message.id'), textOf(pickValue(record, 'message.content'))];
    const calls = blocksOfType(record, 'tool_use');
    // One message is written as a record for each block.
    if (text.trim())
      spoken = { id, at, text: id !== undefined && id === spoken?.id ? `${spoken.text}\n${text}` : text };
    if (
      calls.length > 0 ||
      pickValue(record, 'message.stop_reason') === 'tool_use' ||
      isFlagged(record, 'isAbortedMidStream')
    )
      spoken = undefined;
    for (const call of calls.filter((one) => pickValue(one, 'name') === 'ExitPlanMode')) {
      planCall = { id: pickValue(call, 'id'), before: turn.speaker === 'script' ? undefined : turn.plan };
      const plan = pickString(call, 'input.plan');
      if (plan) turn.plan = afterEarlierPlans(plan, at);
    }
  }

  function takeQueued(attachment: unknown, turn: RecordedTurn, at: string): void {
    const { speaker, text } = readPrompt(blocksOf(pickValue(attachment, 'prompt')));
    const isPrompt = (pickValue(attachment, 'commandMode') ?? 'prompt') === 'prompt';
    if (isPrompt && speaker !== 'host' && !isFromHost(attachment) && !isFlagged(attachment, 'isMeta'))
      turn.asides.push({ text, at });
    keepAnswer();
  }

  function take(record: unknown): string | undefined {
    const [type, link, turn] = [pickString(record, 'type'), linkOf(record), turns.at(-1)];
    if (isFlagged(record, 'isSidechain') || (link.uuid && seen.has(link.uuid))) return undefined;
    if (link.uuid) seen.add(link.uuid);
    opened ??= pickString(record, 'cwd');
    const isQueued = pickValue(record, 'attachment.type') === 'queued_command';
    if (type !== 'user' && type !== 'assistant' && !isQueued) {
      chain.pass(link, false);
      if (pickValue(record, 'subtype') === 'stop_hook_summary') keepAnswer();
      return type === 'attachment' || BOOKKEEPING.test(type ?? '') ? undefined : ofType(type);
    }
    const [session, at] = [pickString(record, 'sessionId'), pickTime(record, 'timestamp')];
    const content = pickValue(record, isQueued ? 'attachment.prompt' : 'message.content');
    if (!session || !at || (typeof content !== 'string' && !Array.isArray(content)))
      return `a message without its ${!session ? 'session' : !at ? 'time' : 'content'}`;
    if (!isQueued && textOf(content) !== '') messageTimes.push(at);
    const hasResults = blocksOfType(record, 'tool_result').length > 0;
    if (type === 'user' && !hasResults && !isFlagged(record, 'isMeta', 'isCompactSummary')) {
      // What was being said when the user pressed Esc is no answer.
      if (textOf(content).startsWith('[Request interrupted')) {
        spoken = undefined;
        if (turn) noteEnding(turn, 'interrupted', at);
      }
      takePrompt(record, session, at);
      return undefined;
    }
    chain.pass(link, !isFlagged(record, 'isMeta'));
    if (!turn) return undefined;
    followFolder(turn.where, pickString(record, 'cwd'));
    takeWork(record, turn, at);
    if (isQueued) takeQueued(pickValue(record, 'attachment'), turn, at);
    else if (type === 'assistant') takeAssistant(record, turn, at);
    else if (hasResults) takeResults(record, turn, at);
    else if (textOf(content).startsWith('Stop hook feedback')) keepAnswer();
    // A command's expanded template follows it, as a built-in's caveat goes before.
    else if (isFlagged(record, 'isMeta') && readPrompt(blocksOf(content)).speaker !== 'host')
      commandArguments = undefined;
    return undefined;
  }

  return {
    take,
    finish() {
      endTurn();
      return { turns, messageTimes };
    },
  };
}
