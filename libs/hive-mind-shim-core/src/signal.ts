import type { NewFrame } from './frame.js';

export interface SignalOptions {
  enabled: boolean;
  url: string;
  token?: string;
  timeoutMs?: number;
}

/** Tells a Waggle sidecar about a saved reply. Best effort: it resolves to whether the sidecar took it. */
export async function maybeEmitDiscovery(
  reply: Pick<NewFrame, 'tool' | 'summary' | 'importance'>,
  { enabled, url, token, timeoutMs = 500 }: SignalOptions,
): Promise<boolean> {
  if (!enabled) return false;
  const body = JSON.stringify({
    type: 'broadcast',
    subtype: 'discovery',
    senderId: `${reply.tool}-hook`,
    content: {
      summary: reply.summary,
      eventType: 'stop',
      importance: reply.importance === 'critical' ? 'critical' : 'high',
    },
  });
  try {
    const target = new URL(`${url.replace(/\/+$/, '')}/api/waggle-dance/signal`);
    // Not fetch: it takes longer to load than the rest of the hook, and would follow a redirect with the token.
    const { request } = target.protocol === 'https:' ? await import('node:https') : await import('node:http');
    const headers = { 'content-type': 'application/json', ...(token && { 'x-waggle-run-token': token }) };
    return await new Promise((resolve) => {
      request(target, { method: 'POST', headers, agent: false, signal: AbortSignal.timeout(timeoutMs) })
        .on('response', (response) => resolve((response.destroy().statusCode ?? 500) < 300))
        .on('error', () => resolve(false))
        .end(body);
    });
  } catch {
    return false;
  }
}
