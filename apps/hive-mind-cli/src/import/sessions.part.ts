import { on, once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { type MessagePort, parentPort, Worker, workerData } from 'node:worker_threads';
import { machineOf } from '@waggle/hive-mind-hooks-core';
import { toolNamed } from '../choose-tools.js';
import { importContext, type PastSource } from './find-history.js';
import { sessionReader } from './history.js';
import type { ImportItem } from './ingest.js';

interface Job {
  sources: readonly PastSource[];
  /** The folders of the projects that are known here. */
  folders: readonly string[];
}

interface Parcel {
  items: ImportItem[];
  bytes: number;
  last: boolean;
}

const PARCEL_ITEMS = 125;
// Several of the writer's batches, so that neither side waits for the other's pauses, and memory stays flat.
const PARCELS_AHEAD = 24;

async function sendSessions(port: MessagePort, { sources, folders }: Job): Promise<void> {
  let [items, bytes, ahead] = [[] as ImportItem[], 0, 0];
  port.on('message', () => ahead--);
  async function send(last: boolean): Promise<void> {
    port.postMessage(JSON.stringify({ items, bytes, last } satisfies Parcel));
    [items, bytes] = [[], 0];
    for (ahead++; ahead >= PARCELS_AHEAD;) await once(port, 'message');
  }
  const context = importContext(machineOf(), folders);
  const readers = new Map<string, ReturnType<typeof sessionReader>>();
  for (const [index, source] of sources.entries()) {
    const { tool } = source;
    const read = readers.get(tool) ?? sessionReader(toolNamed(tool), context, (count) => (bytes += count));
    readers.set(tool, read);
    if (tool !== sources[index - 1]?.tool) items.push({ tool });
    for await (const item of read(source)) {
      if (items.push(item) >= PARCEL_ITEMS) await send(false);
    }
  }
  await send(true);
}

/** Parses and redacts session files on a second thread, which runs this same bundle, while the caller stores them. */
export async function* readSessions(job: Job, onBytes: (count: number) => void): AsyncGenerator<ImportItem> {
  // V8 would let garbage grow to several times what is in use, the longer the import the more.
  setFlagsFromString('--heap-growing-percent=30');
  // Its helper threads would spin on the cores that these two need.
  setFlagsFromString('--no-parallel-scavenge');
  const worker = new Worker(fileURLToPath(import.meta.url), { workerData: job });
  try {
    for await (const [message] of on(worker, 'message')) {
      const { items, bytes, last }: Parcel = JSON.parse(message);
      worker.postMessage('taken');
      onBytes(bytes);
      yield* items;
      if (last) return;
    }
  } finally {
    await worker.terminate();
  }
}

if (parentPort) void sendSessions(parentPort, workerData);
