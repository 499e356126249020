import {
  commonAdapter,
  type EventAdapter,
  isRecord,
  pickValue,
  transcriptLines,
} from '@waggle/hive-mind-hooks-core/runtime';

const common = commonAdapter('codex', {
  'session-start': 'SessionStart',
  'user-prompt-submit': 'UserPromptSubmit',
  stop: 'Stop',
  'pre-compact': 'PreCompact',
});

/** The editor and desktop clients put their own context before a heading, and the user's words after it. */
export function typedPart(prompt: string): string {
  const heading = /^## My request(?: for Codex)?:/m.exec(prompt);
  return heading ? prompt.slice(heading.index + heading[0].length) : prompt;
}

/** The files of a patch that a session line reports as applied, in either format. */
export function changedFiles(line: unknown): string[] {
  const applied =
    pickValue(line, 'payload.item.status') === 'completed' || pickValue(line, 'payload.success') === true;
  const changes = pickValue(line, 'payload.item.changes') ?? pickValue(line, 'payload.changes');
  return applied && isRecord(changes) ? Object.keys(changes) : [];
}

export const adapter: EventAdapter = {
  ...common,
  extractPrompt: (payload) => typedPart(common.extractPrompt(payload) ?? ''),
  async extractFiles(payload, context) {
    const turn = common.extractTurnId?.(payload);
    return turn ? (await transcriptLines(payload, context, [turn, '"changes"'])).flatMap(changedFiles) : [];
  },
  // OpenClaw stores the turns that it drives, and some of them are other people's.
  ignores: (payload, lifecycle, context) =>
    context.env.OPENCLAW_CLI === '1' || common.ignores?.(payload, lifecycle, context) === true,
};
