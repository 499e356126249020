import {
  commonAdapter,
  type EventAdapter,
  pickStringFromObject,
  pickValue,
  readLastTurn,
} from '@waggle/hive-mind-hooks-core/runtime';

const common = commonAdapter('qwen-code', {
  'session-start': 'SessionStart',
  'user-prompt-submit': 'UserPromptSubmit',
  stop: 'Stop',
  'pre-compact': 'PreCompact',
});

export const adapter: EventAdapter = {
  ...common,
  // The brief goes in the system prompt, which a resumed session builds anew (0.24.4).
  startsAfresh: () => true,
  // `prompt` can hold expanded text, and is empty when the event fires again after a tool round (0.24.4).
  extractPrompt: (payload) => pickStringFromObject(payload, 'submitted_prompt', 'prompt'),
  // `prompt_id` is only the session's id and a count. Should a count recur, a turn under it would be lost.
  extractTurnId: undefined,
  async extractFiles(payload, context) {
    const path = pickStringFromObject(payload, 'transcript_path');
    const { lines } = await readLastTurn(path, context, (line) => pickValue(line, 'type') === 'user');
    const results = lines.filter((line) => pickValue(line, 'toolCallResult.status') === 'success');
    return [
      ...new Set(
        results.flatMap((line) => pickStringFromObject(line, 'toolCallResult.resultDisplay.filePath') ?? []),
      ),
    ];
  },
};
