import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { errorCode } from '@waggle/hive-mind-shim-core/internal';
import open from 'open';
import { holdStore } from '../held-store.js';
import { createApp } from './app.js';

const USUAL_PORT = 4483;

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? USUAL_PORT, '127.0.0.1'), 'listening');
  } catch (error) {
    if (port === undefined) return listen(server, 0);
    const cause = errorCode(error) === 'EADDRINUSE' ? 'is taken' : `cannot be used (${errorCode(error)})`;
    throw new Error(`Port ${port} ${cause}. Name another, or leave out --port to get a free one.`, {
      cause: error,
    });
  }
}

/** Serves the viewer until the process is told to end, and gives its address. */
export async function startViewer(wantedPort?: number): Promise<string> {
  const token = randomBytes(24).toString('hex');
  const memory = holdStore();
  const server = createServer(getRequestListener(createApp(memory, token).fetch));
  await listen(server, wantedPort);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => {
      memory.close();
      process.exit(0);
    });
  }
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`;
}

export async function openBrowser(url: string, onFailure: () => void): Promise<void> {
  try {
    (await open(url)).on('error', onFailure).on('exit', (code) => code && onFailure());
  } catch {
    onFailure();
  }
}
