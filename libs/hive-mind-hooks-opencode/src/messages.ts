import { pickList, pickStringFromObject, pickValue, textOf } from '@waggle/hive-mind-hooks-core/in-process';

/** Synthetic parts are the host's and plugins' own, such as an attached file or our memory. */
const wordsOf = (message: unknown): string =>
  textOf(
    pickList(message, 'parts').filter((part) => !pickValue(part, 'synthetic') && !pickValue(part, 'ignored')),
  );

/** `opencode run` puts quotes around an argument that has a space in it (1.19.5). */
export function promptOf(message: unknown): string {
  const text = wordsOf(message);
  const inner = text.slice(1, -1);
  const isWrapped = text === `"${inner}"` && inner.includes(' ') && !/(?<!\\)"/.test(inner);
  return isWrapped ? inner.replaceAll('\\"', '"') : text;
}

function filesOf(part: unknown): unknown[] {
  const isEdit = ['write', 'edit'].includes(pickStringFromObject(part, 'tool') ?? '');
  if (isEdit && pickValue(part, 'state.status') === 'completed')
    return [pickValue(part, 'state.input.filePath')];
  return pickValue(part, 'type') === 'patch' ? pickList(part, 'files') : [];
}

/** The last words that the model said after a prompt, a compaction's summary aside, and the files that it changed. */
export function answerTo(
  promptId: string,
  messages: unknown[],
): { reply: string | undefined; files: string[] } {
  const start = messages.findIndex((message) => pickValue(message, 'info.id') === promptId);
  const answers = (start < 0 ? [] : messages.slice(start)).filter(
    (message) =>
      pickValue(message, 'info.role') === 'assistant' && pickValue(message, 'info.summary') !== true,
  );
  const files = answers.flatMap((message) => pickList(message, 'parts')).flatMap(filesOf);
  return {
    reply: pickValue(answers.at(-1), 'info.error') ? undefined : answers.map(wordsOf).filter(Boolean).at(-1),
    files: [...new Set(files.filter((file) => typeof file === 'string'))],
  };
}
