import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { WireFormat } from './wire-formats.js';

export interface ToolCall {
  tool: string;
  input: string | Record<string, unknown>;
}

export type Reply = string | ToolCall;

export interface ModelRequest {
  /** Unique across mocks, since a resumed session holds the ids of earlier ones. */
  id: string;
  /** Counts this mock's requests from 0. */
  index: number;
  path: string;
  body: string;
  json: Record<string, unknown>;
}

/** Throwing sends the host an HTTP 400 with the message, which it does not retry, or else the error's `status`. */
export type Answer = (request: ModelRequest) => Reply | Promise<Reply>;

export interface MockModel {
  url: string;
  /** The body of each model request so far, as sent. */
  requests: string[];
  stop(): Promise<void>;
}

/** Tells the request of a turn from one for a title or a summary. */
export const offersTools = (body: string): boolean => body.includes('"tools":[{');

export async function serveModel(wire: WireFormat, answer: Answer): Promise<MockModel> {
  const requests: string[] = [];

  async function handle(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await text(incoming);
    const [path = ''] = (incoming.url ?? '').split('?');
    if (incoming.method !== 'POST' || !wire.path.test(path)) {
      response.writeHead(404).end('{}');
      return;
    }
    const index = requests.push(body) - 1;
    const json = JSON.parse(body) as Record<string, unknown>;
    const request = { id: randomUUID().slice(0, 8), index, path, body, json };
    const sent = wire.respond(await answer(request), request);
    response.writeHead(200, { 'content-type': sent.type }).end(sent.body);
  }

  const server = createServer((incoming, response) => {
    handle(incoming, response).catch((error: unknown) => {
      response.writeHead((error as { status?: number }).status ?? 400, {
        'content-type': 'application/json',
      });
      response.end(JSON.stringify({ error: { message: String(error) } }));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    async stop() {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}
