import {
  type Launcher,
  makeInProcessHandler,
  pickList,
  pickStringFromObject,
} from '@waggle/hive-mind-hooks-core/in-process';
import { answerTo, promptOf } from '../messages.js';

declare const HIVE_MIND_LAUNCHER: Launcher;

interface Host {
  directory: string;
  client: { session: { messages(request: { path: { id: string } }): Promise<unknown> } };
}

interface Hooks {
  'chat.message'(input: unknown, output: { parts: unknown[]; message?: unknown }): Promise<unknown>;
  event(input: { event: unknown }): Promise<unknown>;
  dispose(): Promise<void>;
}

// The only export: OpenCode rejects a plugin that exports anything but functions (1.19.5).
export async function HiveMind({ directory: cwd, client }: Host): Promise<Hooks> {
  const { send, guard, settled } = makeInProcessHandler(HIVE_MIND_LAUNCHER);
  const subagents = new Set<string>();
  /** Each session's unanswered prompt. A session also goes idle after a compaction, with none. */
  const openTurns = new Map<string, string>();

  async function saveReply(session_id: string): Promise<void> {
    const turn_id = openTurns.get(session_id);
    if (!turn_id) return;
    openTurns.delete(session_id);
    const messages = pickList(await client.session.messages({ path: { id: session_id } }), 'data');
    const { reply, files } = answerTo(turn_id, messages);
    if (reply) await send('stop', { session_id, turn_id, cwd, last_assistant_message: reply, files });
  }

  return {
    'chat.message': guard(async (input, output) => {
      const [session_id, turn_id] = [
        pickStringFromObject(input, 'sessionID'),
        pickStringFromObject(output, 'message.id'),
      ];
      const prompt = promptOf(output);
      if (!session_id || !turn_id || !prompt || subagents.has(session_id)) return;
      openTurns.set(session_id, turn_id);
      const text = await send('user-prompt-submit', { session_id, turn_id, cwd, prompt });
      if (!text) return;
      // Parts are ordered by id, and this one is kept with the conversation.
      const id = `prt_zz${turn_id.replace(/^msg_/, '')}`;
      output.parts.push({
        id,
        sessionID: session_id,
        messageID: turn_id,
        type: 'text',
        synthetic: true,
        text,
      });
    }),
    event: guard(async ({ event }) => {
      const type = pickStringFromObject(event, 'type');
      const session_id = pickStringFromObject(event, 'properties.sessionID', 'properties.info.id');
      if (!session_id || !type?.startsWith('session.')) return;
      if (pickStringFromObject(event, 'properties.info.parentID')) subagents.add(session_id);
      if (type === 'session.idle') await saveReply(session_id);
      if (type === 'session.compacted') await send('pre-compact', { session_id, cwd });
    }),
    // `opencode run` does not await events, but does await this before it exits.
    dispose: settled,
  };
}
