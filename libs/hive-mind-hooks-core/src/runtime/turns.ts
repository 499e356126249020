import { stableHash } from '@waggle/hive-mind-shim-core/internal';
import type { SessionState } from './session-state.js';

function sketch(whole: string): string {
  const text = whole.trim();
  return stableHash(`${text.length} ${text.slice(0, 150)} ${text.slice(-150)}`);
}

/** False for the last prompt of a transcript that lags, whose reply belongs to an earlier turn. */
export const isLatestPrompt = ({ last }: SessionState, text: string): boolean =>
  !last?.prompt || last.prompt === sketch(text);

/** A hook that is killed after its save leaves the count behind, so the number alone could name two turns. */
const nextCounted = (state: SessionState, words: string): string =>
  `${state.epoch}.${++state.turns}.${words}`;

/** The turn that a prompt begins. A repeated event gets the same turn, and so is stored once. */
export function turnOfPrompt(state: SessionState, hostTurn: string | undefined, text: string): string {
  const { last } = state;
  const prompt = sketch(text);
  const sameTurn = last !== undefined && last.hostTurn === hostTurn;
  if (sameTurn && last.prompt === prompt && (hostTurn || !last.reply)) return last.turn;
  // A message typed while the model is working can arrive under the running turn's id.
  const turn =
    hostTurn === undefined ? nextCounted(state, prompt) : sameTurn ? `${hostTurn}.${prompt}` : hostTurn;
  state.last = { hostTurn, turn, prompt };
  return turn;
}

/** The turn that a reply ends. */
export function turnOfReply(state: SessionState, hostTurn: string | undefined, text: string): string {
  const { last } = state;
  const reply = sketch(text);
  if (hostTurn !== undefined) {
    if (last?.hostTurn === hostTurn) last.reply = reply;
    return hostTurn;
  }
  const turn = last && (last.reply ?? reply) === reply ? last.turn : nextCounted(state, reply);
  state.last = { turn, prompt: last?.prompt ?? '', reply };
  return turn;
}
