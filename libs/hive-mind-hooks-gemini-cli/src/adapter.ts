import {
  commonAdapter,
  type EventAdapter,
  pickList,
  pickStringFromObject,
  pickValue,
  readLastTurn,
  textOf,
} from '@waggle/hive-mind-hooks-core/runtime';

const common = commonAdapter('gemini-cli', {
  'session-start': 'SessionStart',
  'user-prompt-submit': 'BeforeAgent',
  stop: 'AfterAgent',
  'pre-compact': 'PreCompress',
});

// A tool's result is a `user` line too, with no text.
const isPrompt = (line: unknown): boolean =>
  pickValue(line, 'type') === 'user' && textOf(pickValue(line, 'content')) !== '';

const isEdit = (call: unknown): boolean =>
  ['write_file', 'replace'].includes(pickStringFromObject(call, 'name') ?? '') &&
  pickValue(call, 'status') === 'success';

export const adapter: EventAdapter = {
  ...common,
  // A resumed session has lost what SessionStart gave it (0.72.0).
  startsAfresh: () => true,
  // Headless, what SessionStart hooks said comes back at the front of the prompt (0.72.0).
  extractPrompt: (payload) =>
    common.extractPrompt(payload)?.replace(/^<hook_context>[^<]*<\/hook_context>\s*/, ''),
  extractResponse: (payload) =>
    pickStringFromObject(payload, 'prompt_response')?.replace(/^\[no response text\]$/, ''),
  async extractFiles(payload, context) {
    const { lines } = await readLastTurn(pickStringFromObject(payload, 'transcript_path'), context, isPrompt);
    const edits = lines.flatMap((line) => pickList(line, 'toolCalls')).filter(isEdit);
    return [...new Set(edits.flatMap((call) => pickStringFromObject(call, 'args.file_path') ?? []))];
  },
};
