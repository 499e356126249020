import {
  type EventAdapter,
  fromHostDatabase,
  pickList,
  pickStringFromObject,
  promptOfEntry,
  recordsSince,
  sentTurn,
  turnsOf,
} from '@waggle/hive-mind-hooks-core/runtime';
import { readTranscript } from './transcript.js';

/** From the messages that the plugin sends when a run ends, or else from the database. */
export const readWork: EventAdapter['readWork'] = async (payload, sent, record) => {
  const given = pickList(payload, 'records').map((message) => ({ type: 'message', message }));
  if (given.length > 0) return turnsOf(readTranscript(), given).at(-1);
  const session = pickStringFromObject(payload, 'session_id') ?? '';
  // Its decompressor builds tables as it loads, which the usual hook is spared.
  const { entriesOf } = await import('./database.js');
  const entries = fromHostDatabase(record, (database) =>
    recordsSince(entriesOf(database, session, 'latest'), sent, promptOfEntry),
  );
  // Strangers write in the owner's session, so the next prompt in it need not be this one.
  const own = turnsOf(readTranscript(), entries ?? []).filter(({ speaker }) => speaker !== 'stranger');
  return own.find(({ hostId }) => hostId === sent.hostId) ?? sentTurn(own, sent);
};
