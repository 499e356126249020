// Devin's chat messages as turns, for the hooks and for import alike.
import {
  type Message,
  newTurn,
  noteActivity,
  noteAnswer,
  noteEnding,
  pickList,
  pickNumber,
  pickStringFromObject as pickString,
  pickTime,
  pickValue,
  type RecordedTurn,
  safeJsonParse,
  startCommand,
  textOf,
  timeOf,
  type TranscriptReader,
  WITHOUT_TIME,
} from '@waggle/hive-mind-hooks-core/runtime';

const wordsOf = (node: unknown): string => textOf(pickValue(node, 'message.content'));

const timeIn = (node: unknown): string | undefined =>
  pickTime(node, 'message.metadata.created_at') ?? timeOf(pickNumber(node, 'created_at') * 1000);

const extension = (node: unknown, path: string): unknown =>
  pickValue(node, `message.metadata.extensions.${path}`);

export const promptIn = (node: unknown): Message | undefined =>
  pickValue(node, 'message.role') === 'user' && pickValue(node, 'message.metadata.is_user_input') === true
    ? { text: wordsOf(node), at: timeIn(node) ?? '' }
    : undefined;

/** Takes the nodes of a session's main chain, each as `{ message, created_at }`. */
export function readTranscript(session = '', cwd?: string): TranscriptReader {
  const turns: RecordedTurn[] = [];
  const waiting = new Map<unknown, (node: unknown) => void>();

  function takeCall(call: unknown, turn: RecordedTurn): void {
    const [id, name, given] = ['id', 'name', 'arguments'].map((field) => pickValue(call, field));
    const input = typeof given === 'string' ? safeJsonParse(given) : given;
    const [line, path] = [pickString(input, 'command'), pickString(input, 'file_path')];
    if (name === 'exec' && line) {
      const end = startCommand(turn, line);
      waiting.set(id, (node) => {
        const code = extension(node, 'chisel/terminal_output.exit.exit_code');
        end({ exitCode: typeof code === 'number' ? code : undefined, output: wordsOf(node) });
      });
    } else if ((name === 'edit' || name === 'write') && path)
      waiting.set(
        id,
        (node) => extension(node, 'chisel/tool_result_meta.success') !== false && turn.files.push(path),
      );
  }

  return {
    take(node) {
      const [role, at, prompt, turn] = [
        pickValue(node, 'message.role'),
        timeIn(node),
        promptIn(node),
        turns.at(-1),
      ];
      if (!['user', 'assistant', 'tool', 'system'].includes(String(role))) return `of role "${role}"`;
      if (!at) return WITHOUT_TIME;
      // A fork's copies keep their `message_id`.
      const hostId = pickString(node, 'message.message_id') ?? `${session} ${turns.length}`;
      if (prompt) turns.push(newTurn(prompt, { session, hostId, speaker: 'typed', where: { cwd } }));
      if (!turn || prompt || extension(node, 'devin-rs/summary')) return undefined;
      const [calls, answered] = [
        pickList(node, 'message.tool_calls'),
        pickValue(node, 'message.tool_call_id'),
      ];
      if (role === 'tool') {
        waiting.get(answered)?.(node);
        waiting.delete(answered);
      } else if (role === 'system' && wordsOf(node).startsWith('[Response interrupted')) {
        noteActivity(turn, at);
        noteEnding(turn, 'interrupted', at);
      } else if (calls.length > 0) noteActivity(turn, at);
      else if (role === 'assistant') noteAnswer(turn, wordsOf(node), at);
      for (const call of calls) takeCall(call, turn);
      return undefined;
    },
    finish: () => ({ turns, messageTimes: [] }),
  };
}
