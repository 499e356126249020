import type { Project } from '@waggle/hive-mind-shim-core';
import { MAX_CONTENT_CHARS, REDACTED } from '@waggle/hive-mind-shim-core/internal';
import { idsOf } from '../db/erase.js';
import { twinsOf } from '../db/notes.js';
import type { Store } from '../db/store.js';
import { fingerprintOf } from '../home/fingerprint.js';
import { knownFingerprint } from '../home/forgotten-values.js';
import { redacted } from '../home/frame-text.js';
import { removeSessions, sessionsOf } from '../home/side-files.js';
import { spooledUidsOf } from '../home/spool.js';
import { type Buried, bury } from './bury.js';
import { erase, finishErasures, type Outcome, outcomeOf } from './erasure.js';
import { removeValue, rewordAll, type Reworded } from './reword.js';

export interface Forgotten extends Buried, Outcome {}

export type Scrubbed = Reworded & Outcome;

function forgetListed(store: Store, uids: readonly string[]): Forgotten {
  if (uids.length === 0) return { ids: [], ...outcomeOf(store, finishErasures(store)) };
  return erase(store, { uids, ids: idsOf(store, uids) }, () => bury(store, uids));
}

/**
 * Erases frames everywhere, and leaves tombstones so that no import, replay or sync brings them back. A note takes
 * with it the user's identical ones in its project, which two machines may each have sent.
 * Throws, having changed nothing, if the disk has no room to rewrite the database.
 */
export function forgetFrames(store: Store, uids: readonly string[]): Forgotten {
  return forgetListed(store, uids.concat(twinsOf(store, uids)));
}

/** As `forgetFrames` for all of a project's `stored` frames, with those in the spool and the sessions that name it. */
export function forgetProject(store: Store, project: Project, stored: readonly string[]): Forgotten {
  const { dataDir } = store;
  const [uids, sessions] = [stored.concat(spooledUidsOf(dataDir, project.key)), sessionsOf(dataDir, project)];
  if (sessions.length === 0) return forgetListed(store, uids);
  return erase(store, { uids, ids: idsOf(store, uids), sessions }, () => {
    removeSessions(dataDir, sessions);
    return bury(store, uids);
  });
}

/** Why replacing this text everywhere would do harm, if it would. The answer never repeats it. */
export function whyNotAValue(text: string): string | undefined {
  const value = text.trim();
  if (value === '') return 'No value was given. Put it after --matching, or send it on stdin.';
  if (value.length > MAX_CONTENT_CHARS)
    return `That value is longer than any frame (${MAX_CONTENT_CHARS.toLocaleString('en')} characters). Give one secret at a time.`;
  const isMixed = /\d/.test(value) && /[a-z]/i.test(value);
  if ([...value].length < (isMixed ? 6 : 8)) {
    return 'That value is too short: it would be cut out of ordinary words too. Give at least 8 characters, or 6 that mix letters and digits; add the text beside it if need be.';
  }
  return REDACTED.includes(value)
    ? 'That is the mark which stands where a secret has been removed.'
    : undefined;
}

/** Erases one value from every frame of every project, and from all that arrive later. */
export function forgetValue(store: Store, text: string): Scrubbed {
  const refusal = whyNotAValue(text);
  if (refusal) throw new Error(refusal);
  const value = text.trim();
  const fingerprint = knownFingerprint(store.dataDir, value) ?? fingerprintOf(value);
  return erase(store, { value: fingerprint }, () => removeValue(store, fingerprint, value));
}

/** Erases from every stored frame what today's redaction would have kept out. */
export function scrub(store: Store, { dryRun = false } = {}): Scrubbed {
  if (dryRun) return { ...rewordAll(store, redacted, { dryRun }), erased: false };
  return erase(store, { scrub: true }, () => rewordAll(store, redacted));
}
