import { type EventAdapter, pickList, pickStringFromObject } from '@waggle/hive-mind-hooks-core/runtime';
import { awaitReply, readTurn } from './transcript.js';

export const adapter: EventAdapter = {
  source: 'copilot-cli',
  eventName: {
    'session-start': 'sessionStart',
    'user-prompt-submit': 'userPromptSubmitted',
    stop: 'agentStop',
    'pre-compact': 'preCompact',
  },
  extractCwd: (payload) => pickStringFromObject(payload, 'cwd'),
  extractSessionId: (payload) => pickStringFromObject(payload, 'sessionId'),
  extractPrompt: (payload) => pickStringFromObject(payload, 'prompt'),
  // A resumed session has lost what sessionStart gave it (1.0.102).
  startsAfresh: () => true,
  extractResponse: awaitReply,
  async extractFiles(payload, context) {
    const edits = (await readTurn(payload, context)).lines.flatMap((line) =>
      pickList(line, 'data.fileEdits'),
    );
    return [...new Set(edits.flatMap((edit) => pickStringFromObject(edit, 'path') ?? []))];
  },
  // The nested `hookSpecificOutput` of other hosts is ignored (1.0.102).
  formatInject: (additionalContext) => ({ additionalContext }),
};
