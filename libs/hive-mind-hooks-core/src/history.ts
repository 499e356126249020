import { classifyImportance, encodeFrame, type NewFrame, type Project } from '@waggle/hive-mind-shim-core';
import { turnUid } from '@waggle/hive-mind-shim-core/internal';
import type { Machine } from './install/tool.js';
import { newSession } from './runtime/session-state.js';
import { turnOfPrompt } from './runtime/turns.js';

/** A prompt or a turn's final reply, read from a session file. */
export interface PastEvent {
  kind: 'prompt' | 'reply';
  sessionId: string;
  /** The id that the live hooks get for this turn, so that nothing is stored twice. */
  turnId: string;
  cwd: string;
  time: string;
  text: string;
  files?: string[];
}

/** How to read a host's past sessions. */
export interface History {
  /** Folders whose `.jsonl` files, at any depth, are sessions. */
  folders(machine: Machine): string[];
  /** Whether a parsed line could only be from this host's session files. */
  recognises(line: unknown): boolean;
  read(lines: AsyncIterable<unknown>): AsyncIterable<PastEvent>;
}

/** How to ask the host's own model one question, on stdin, with no tools, no hooks and no saved session. */
export interface Headless {
  /** `run` gives the output of another of the host's commands, and `folder` is scratch space. */
  args(run: (args: string[]) => Promise<string>, folder: string): Promise<string[]>;
  /** The variables that it needs to find its login and its provider. No others reach it. */
  variables: string[];
}

/** The frames that the live hooks would have made of one file's events. */
export async function* framesOfHistory(
  source: string,
  events: AsyncIterable<PastEvent>,
  projectOf: (cwd: string) => Project,
): AsyncGenerator<{ frame: NewFrame; cwd: string }> {
  const state = newSession();
  for await (const { kind, sessionId, turnId, cwd, time, text, files } of events) {
    if (Number.isNaN(Date.parse(time))) continue;
    const isReply = kind === 'reply';
    const frame = encodeFrame(
      {
        eventType: isReply ? 'stop' : 'user-prompt-submit',
        turnId: isReply ? turnId : turnOfPrompt(state, turnId, text),
        project: projectOf(cwd),
        source,
        sessionId,
        text,
      },
      {
        created_at: new Date(time).toISOString(),
        files: isReply ? files : undefined,
        parent: isReply ? turnUid(source, sessionId, turnId, 'prompt') : null,
      },
    );
    if (isReply) frame.importance = classifyImportance(frame.content);
    if (frame.content !== '') yield { frame, cwd };
  }
}
