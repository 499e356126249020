import type { ToolAnnotations } from '@modelcontextprotocol/server';
import type { Store } from '@waggle/hive-mind-store';
import type * as z from 'zod';
import type { HeldStore } from '../held-store.js';
import { type Place, settingsAt } from '../place.js';

export interface Connection {
  memory: HeldStore;
  /** The name that saved notes carry. */
  tool: string;
  /** For a host without a working folder: notes are global, and recall covers every project. */
  projectless: boolean;
}

export type Caller = Connection & { place: Place };

/** A string is the result's text; anything else is printed as JSON. */
type Run<Args> = (args: Args, connection: Connection) => Promise<unknown>;
type Work<Args> = (args: Args, store: Store, caller: Caller) => unknown;

export interface MemoryTool<Input extends z.ZodObject = z.ZodObject> {
  description: string;
  annotations: ToolAnnotations;
  input: Input;
  run(args: z.output<Input>, connection: Connection): Promise<unknown>;
}

export const tool = <Input extends z.ZodObject>(definition: MemoryTool<Input>): MemoryTool => definition;

export const READS: ToolAnnotations = { readOnlyHint: true, openWorldHint: false };
export const WRITES = { ...READS, readOnlyHint: false, destructiveHint: false, idempotentHint: true };
export const ERASES = { ...WRITES, destructiveHint: true };

export const onStore =
  <Args>(work: Work<Args>): Run<Args> =>
  (args, connection) =>
    connection.memory.use((store, place) => work(args, store, { ...connection, place }));

export const unlessPaused = <Args>(work: Work<Args>): Run<Args> =>
  onStore((args, store, caller) => {
    if (settingsAt(caller.place).paused) throw new Error('hive-mind is paused here.');
    return work(args, store, caller);
  });
