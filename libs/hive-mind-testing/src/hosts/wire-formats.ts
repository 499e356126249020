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
