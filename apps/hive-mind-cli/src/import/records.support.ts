// Builders of sessions in the hosts' own shapes.
import { randomUUID } from 'node:crypto';

type Fields = Record<string, unknown>;

const clock = () => {
  let seconds = 0;
  return () => new Date(Date.UTC(2026, 5, 1, 9, 0, seconds++)).toISOString();
};

/** Each record's parent is the one before it, unless it has a `parentUuid`. */
export function claudeSession(cwd: string, records: Fields[]) {
  const [sessionId, now] = [randomUUID(), clock()];
  let [parentUuid, promptId]: unknown[] = [null];
  return records.map((record) => {
    const uuid = record.uuid ?? randomUUID();
    promptId = record.promptId ?? promptId;
    const whole = {
      parentUuid,
      sessionId,
      cwd,
      entrypoint: 'cli',
      timestamp: now(),
      ...(record.type === 'user' && { promptId }),
      ...record,
      uuid,
    };
    parentUuid = uuid;
    return whole;
  });
}

const assistant = (block: Fields, stop_reason: string, rest?: Fields) => ({
  type: 'assistant',
  message: { id: randomUUID(), role: 'assistant', content: [block], stop_reason },
  ...rest,
});

export const claude = {
  prompt: (content: unknown, rest?: Fields) => ({
    type: 'user',
    promptId: randomUUID(),
    message: { role: 'user', content },
    ...rest,
  }),
  meta: (content: string, rest?: Fields) => ({
    type: 'user',
    isMeta: true,
    message: { role: 'user', content },
    ...rest,
  }),
  reply: (text: string, rest?: Fields) => assistant({ type: 'text', text }, 'end_turn', rest),
  remark: (text: string) => assistant({ type: 'text', text }, 'tool_use'),
  queued: (prompt: unknown) => ({
    type: 'attachment',
    attachment: { type: 'queued_command', commandMode: 'prompt', prompt },
  }),
  tool(name: string, input: Fields, result: Fields, toolUseResult?: unknown) {
    const id = randomUUID();
    const content = [{ type: 'tool_result', tool_use_id: id, ...result }];
    return [
      assistant({ type: 'tool_use', id, name, input }, 'tool_use'),
      { type: 'user', message: { role: 'user', content }, toolUseResult },
    ];
  },
};

export function codexSession(cwd: string, records: Fields[]) {
  const now = clock();
  return [{ type: 'session_meta', payload: { id: randomUUID(), cwd, source: 'cli' } }, ...records].map(
    (record) => ({
      timestamp: now(),
      ...record,
    }),
  );
}

const event = (type: string, rest: Fields = {}) => ({ type: 'event_msg', payload: { type, ...rest } });

export const codex = {
  event,
  item: (type: string, rest: Fields) => event('item_completed', { item: { type, ...rest } }),
  prompt: (message: string) => event('user_message', { message }),
  says: (message: string, phase?: string) => event('agent_message', { message, phase }),
  tool(name: string, args: Fields, output: unknown) {
    const call_id = randomUUID();
    return [
      {
        type: 'response_item',
        payload: { type: 'function_call', name, call_id, arguments: JSON.stringify(args) },
      },
      {
        type: 'response_item',
        payload: { type: 'function_call_output', call_id, output: JSON.stringify(output) },
      },
    ];
  },
  turn: (prompt: string, last: string | null, between: Fields[] = [], turn_id: string = randomUUID()) => [
    event('task_started', { turn_id }),
    event('user_message', { message: prompt }),
    ...between,
    event('task_complete', { turn_id, last_agent_message: last }),
  ],
};
