import type { Checkout } from '@waggle/hive-mind-shim-core';
import { laterId, turnUid } from '@waggle/hive-mind-shim-core/internal';
import { identifyProject, type Settings } from '@waggle/hive-mind-store';
import {
  checkoutOf,
  type Incoming,
  ownFrames,
  type PastTurn,
  type Place,
  placeOf,
  saidIn,
  settingsAt,
  withNotes,
} from '@waggle/hive-mind-store/internal';
import type { PastEvent, TranscriptReader } from './history.js';
import { type RecordedTurn, turnNamer } from './runtime/recorded-turn.js';

type Surroundings = { place: Place; settings: Settings; checkout: Checkout; formerProject?: string };

/** The ids that an import of database format 1 gave prompts. It gave a reply its host's id, bare. */
function formerNamer(): (turn: RecordedTurn) => string | undefined {
  let last: string | undefined;
  return ({ hostId, formerly }) => {
    if (formerly?.prompt === undefined) return undefined;
    const id = last === hostId ? laterId(hostId, formerly.prompt) : hostId;
    last = hostId;
    return id;
  };
}

/** Gives the function that turns a tool's session file into what the store imports, as its hooks would have saved it. */
export function pastTurnsOf(
  tool: string,
  dataDir: string,
): (file: ReturnType<TranscriptReader['finish']>) => Generator<Incoming> {
  const known = new Map<string, Surroundings>();
  function surroundingsOf({ where, formerly }: RecordedTurn): Surroundings {
    const key = JSON.stringify([where, formerly?.cwd]);
    let found = known.get(key);
    if (!found) {
      const place = placeOf(dataDir, tool, where);
      const former = formerly?.cwd && identifyProject(formerly.cwd).key;
      found = {
        place,
        settings: settingsAt(place),
        checkout: {
          branch: where.branch === 'HEAD' ? undefined : where.branch,
          worktree: checkoutOf(place.cwd).worktree,
        },
        formerProject: former === place.project.key ? undefined : former,
      };
      known.set(key, found);
    }
    return found;
  }

  return function* ({ turns, messageTimes }) {
    const [name, formerName] = [turnNamer(), formerNamer()];
    const hostPrompts: string[] = [];
    const [first] = turns;
    /** A session that defers to the hooks is compared with their frames as a whole, before any of it is stored. */
    const held: PastTurn[] = [];
    for (const recorded of turns) {
      const { session, hostId, speaker, hasLocalId, copyOf } = recorded;
      const { place, settings, checkout, formerProject } = surroundingsOf(recorded);
      const named = name(recorded);
      const isCut = !recorded.ending && !named.reply && !named.plan && recorded !== turns.at(-1);
      const turn = Object.assign(named, checkout, { tool, project: place.project });
      if (isCut) turn.ending = 'cut';
      const said = ownFrames(turn);
      const frames = withNotes(said, settings);
      const formerIds = { prompt: formerName(recorded), reply: hostId };
      const formerUids: Record<string, string> = {};
      for (const kind of ['prompt', 'reply'] as const) {
        const id = formerIds[kind];
        if (id && id !== turn.id)
          formerUids[turnUid(tool, session, turn.id, kind)] = turnUid(tool, session, id, kind);
      }
      if (speaker === 'host' && !recorded.defersToHooks)
        hostPrompts.push(turnUid(tool, session, hostId, 'prompt'));
      const withheld = said.filter((frame) => !frames.includes(frame)).map(({ uid }) => uid);
      if (said.length === 0) continue;
      const past = { frames, withheld, hasUniqueId: !hasLocalId, copyOf, formerProject, formerUids };
      if (first?.defersToHooks) held.push(past);
      else yield { turn: past };
    }
    if (first && held.length > 0) {
      const said = held.flatMap(({ frames }) => frames.filter(({ kind }) => kind !== 'note').map(saidIn));
      yield { start: { tool, session: first.session, alias: first.alias, said } };
      for (const turn of held) yield { turn };
    }
    yield {
      end: { tool, sessions: [...new Set(turns.map(({ session }) => session))], messageTimes, hostPrompts },
    };
  };
}

/** The turns of a history that has no `reader`. */
export async function turnsOfEvents(events: AsyncIterable<PastEvent>): Promise<RecordedTurn[]> {
  const turns: RecordedTurn[] = [];
  for await (const { kind, sessionId: session, turnId: hostId, cwd, time, text, files = [] } of events) {
    if (Number.isNaN(Date.parse(time))) continue;
    const message = { text, at: new Date(time).toISOString() };
    const last = turns.at(-1);
    const running = last?.session === session && last.hostId === hostId ? last : undefined;
    const turn: RecordedTurn = running ?? {
      session,
      hostId,
      speaker: 'typed',
      where: { cwd },
      asides: [],
      answers: [],
      files: [],
    };
    if (!running) turns.push(turn);
    if (kind === 'reply') Object.assign(turn, { answers: [message], files });
    else if (!turn.prompt) turn.prompt = message;
    else if (![turn.prompt, ...turn.asides].some((said) => said.text === text)) turn.asides.push(message);
  }
  return turns;
}
