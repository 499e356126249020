import type { ModelRequest, Reply } from './mock-model.js';

export interface WireResponse {
  type: string;
  body: string;
}

export interface WireFormat {
  /** Matches the path of a model request; every other path gets a 404. */
  path: RegExp;
  respond(reply: Reply, request: ModelRequest): WireResponse;
}

function namedEvents(events: ({ type: string } & Record<string, unknown>)[]): WireResponse {
  const body = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
  return { type: 'text/event-stream', body };
}

function dataEvents(events: object[], end = ''): WireResponse {
  const body = events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
  return { type: 'text/event-stream', body: body + end };
}

const plainJson = (value: object): WireResponse => ({
  type: 'application/json',
  body: JSON.stringify(value),
});

/** Real models talk before they call a tool, and some hosts report that as part of the reply. */
const REMARK = 'Writing the file.';

export const anthropicMessages: WireFormat = {
  path: /\/v1\/messages$/,
  respond(reply, { id, json }) {
    const usage = { input_tokens: 20, output_tokens: 5 };
    const message = {
      id: `msg_${id}`,
      type: 'message',
      role: 'assistant',
      model: json.model,
      content: [],
      usage,
    };
    const [block, delta, stop] =
      typeof reply === 'string'
        ? [{ type: 'text', text: '' }, { type: 'text_delta', text: reply }, 'end_turn']
        : [
            { type: 'tool_use', id: `toolu_${id}`, name: reply.tool, input: {} },
            { type: 'input_json_delta', partial_json: JSON.stringify(reply.input) },
            'tool_use',
          ];
    return namedEvents([
      { type: 'message_start', message },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: stop }, usage },
      { type: 'message_stop' },
    ]);
  },
};

function responseItem(reply: Reply, id: string): object {
  if (typeof reply === 'string') {
    return { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: reply }] };
  }
  const call = { name: reply.tool, call_id: `call_${id}` };
  return typeof reply.input === 'string'
    ? { ...call, type: 'custom_tool_call', input: reply.input }
    : { ...call, type: 'function_call', arguments: JSON.stringify(reply.input) };
}

export const openaiResponses: WireFormat = {
  path: /\/responses$/,
  respond(reply, { id }) {
    const usage = { input_tokens: 20, output_tokens: 5, total_tokens: 25 };
    return namedEvents([
      { type: 'response.output_item.done', item: responseItem(reply, id) },
      { type: 'response.completed', response: { id: `resp_${id}`, usage } },
    ]);
  },
};

function chatMessage(reply: Reply, id: string): object {
  if (typeof reply === 'string') return { role: 'assistant', content: reply };
  const call = { name: reply.tool, arguments: JSON.stringify(reply.input) };
  const calls = [{ index: 0, id: `call_${id}`, type: 'function', function: call }];
  return { role: 'assistant', content: REMARK, tool_calls: calls };
}

export const openaiChat: WireFormat = {
  path: /\/chat\/completions$/,
  respond(reply, { id, json }) {
    const message = chatMessage(reply, id);
    const end = { index: 0, finish_reason: typeof reply === 'string' ? 'stop' : 'tool_calls' };
    const usage = { prompt_tokens: 20, completion_tokens: 5, total_tokens: 25 };
    const base = { id: `chat_${id}`, created: 1, model: json.model };
    if (!json.stream)
      return plainJson({ ...base, object: 'chat.completion', choices: [{ ...end, message }], usage });
    const chunk = { ...base, object: 'chat.completion.chunk' };
    const chunks = [
      { ...chunk, choices: [{ index: 0, delta: message, finish_reason: null }] },
      { ...chunk, choices: [{ ...end, delta: {} }], usage },
    ];
    return dataEvents(chunks, 'data: [DONE]\n\n');
  },
};

export const geminiContent: WireFormat = {
  path: /:(streamG|g)enerateContent$/,
  respond(reply, { path }) {
    const parts =
      typeof reply === 'string'
        ? [{ text: reply }]
        : [{ text: REMARK }, { functionCall: { name: reply.tool, args: reply.input } }];
    const body = {
      candidates: [{ index: 0, content: { role: 'model', parts }, finishReason: 'STOP' }],
      usageMetadata: { promptTokenCount: 20, candidatesTokenCount: 5, totalTokenCount: 25 },
    };
    return path.includes(':stream') ? dataEvents([body]) : plainJson(body);
  },
};
