import { type InProcessHandler, type Launcher, makeInProcessHandler, type PluginEvent } from './handler.js';

/** What came of a turn: a reply or an `ending`, and the host's records of its work. */
export type Outcome = Pick<PluginEvent, 'last_assistant_message' | 'ending' | 'records' | 'speaker'>;

/** A plugin's turns. A host's event for a turn's end seldom names it, and can come twice or with no turn at all. */
export interface PluginTurns extends Pick<InProcessHandler<PluginEvent>, 'guard' | 'settled'> {
  /** Saves a prompt, and resolves to any memory for the model. */
  begin(turn: PluginEvent): Promise<string | undefined>;
  /** The same for words that are typed while the session's turn runs. */
  interject(session: string | undefined, prompt: string): Promise<string | undefined>;
  /** Ends the session's open turn, if it has one. */
  end(
    session: string | undefined,
    outcomeOf: (turn: PluginEvent) => Outcome | Promise<Outcome>,
  ): Promise<void>;
  /** The model has lost what it was given, so the next prompt brings the rules again. */
  compacted(session: string | undefined, cwd: string | undefined): Promise<void>;
}

export function followTurns(launcher: Launcher): PluginTurns {
  const { send, guard, settled } = makeInProcessHandler(launcher);
  const open = new Map<string | undefined, PluginEvent>();
  return {
    guard,
    settled,
    async begin({ prompt, ...turn }) {
      if (!turn.session_id || !prompt) return undefined;
      open.set(turn.session_id, turn);
      return send('user-prompt-submit', { ...turn, prompt });
    },
    async interject(session, prompt) {
      const turn = open.get(session);
      return turn && send('user-prompt-submit', { ...turn, prompt });
    },
    async end(session, outcomeOf) {
      const turn = open.get(session);
      open.delete(session);
      if (turn) await send('stop', { ...turn, ...(await outcomeOf(turn)) });
    },
    compacted: async (session_id, cwd) => void (await send('pre-compact', { session_id, cwd })),
  };
}
