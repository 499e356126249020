// Takes secrets out of the user's rows on the server, where they stand. It sends nothing that was not there.
import type { TurnFacts } from '@waggle/hive-mind-shim-core';
import { isFacts, stableHash } from '@waggle/hive-mind-shim-core/internal';
import { saveFrame } from '@waggle/hive-mind-store';
import { replica } from '@waggle/hive-mind-store/internal';
import * as z from 'zod';
import { inTransaction } from './client.js';
import { asNewFrame } from './merge.js';
import { lockOwnFrames } from './schema.js';
import { BATCH, type Run } from './stream.js';
import { toJson } from './wire.js';

const label = z.string().optional().catch(undefined);

// No more than its text, so that a row which is otherwise unreadable is scrubbed too.
const worded = z.object({
  content: z.string(),
  summary: z.string().catch(''),
  files: z.array(z.string()).optional().catch(undefined),
  facts: z.custom<TurnFacts>(isFacts).optional().catch(undefined),
  tool: label,
  session: label,
  channel: label,
  author: label,
});

const PAGE = `SELECT uid, body FROM hive_mind.frames WHERE owner = $1 AND uid > $2 AND body IS NOT NULL
  ORDER BY uid LIMIT ${BATCH}`;

const PATCH = `UPDATE hive_mind.frames stored SET revision = revision + 1, body = body || patch.text
  FROM jsonb_to_recordset($2) AS patch (uid text, text jsonb) WHERE owner = $1 AND stored.uid = patch.uid`;

interface Row {
  uid: string;
  body: unknown;
}

/** The text that a row should have, if it has another. */
function mended({ store }: Run, { body }: Row): z.infer<typeof worded> | undefined {
  const { data } = worded.safeParse(body);
  const text = data && replica.scrubbed(store, data);
  return text === data ? undefined : text;
}

export async function scrubOwnRows(run: Run): Promise<void> {
  const { client, me } = run;
  const updated_at = new Date().toISOString();
  const pageAfter = async (uid: string): Promise<Row[]> => (await client.query<Row>(PAGE, [me, uid])).rows;
  for (let last: string | undefined = ''; last !== undefined;) {
    const from: string = last;
    let rows = await pageAfter(from);
    if (rows.some((row) => mended(run, row))) {
      await inTransaction(client, async () => {
        // Another machine may have edited them before the lock was taken.
        await lockOwnFrames(client);
        rows = await pageAfter(from);
        const patches = rows.flatMap((row) => {
          const text = mended(run, row);
          return text ? { uid: row.uid, text: { ...text, updated_at } } : [];
        });
        await client.query(PATCH, [me, toJson(patches)]);
        run.tally.sent += patches.length;
      });
    }
    last = rows.at(-1)?.uid;
  }
}

/**
 * The team's copy of a note follows its author's edits only while it is on offer. Otherwise nothing but forgetting
 * reaches it, so the note is forgotten, and kept under another uid.
 */
export async function withdrawLeakingNotes(run: Run): Promise<void> {
  const { client, store, me } = run;
  const sql = 'SELECT uid, body FROM hive_mind.notes WHERE author = $1 AND body IS NOT NULL';
  const leaking = (await client.query<Row>(sql, [me])).rows.filter((row) => mended(run, row));
  store.db.transaction(() => {
    const notes = leaking.flatMap(({ uid }) => replica.getTracked(store, uid)?.frame ?? []);
    for (const note of notes)
      saveFrame(store, { ...asNewFrame(note), uid: stableHash(`${note.uid} scrubbed`) });
    replica.forgetReceived(
      store,
      leaking.map(({ uid }) => uid),
    );
  });
}
