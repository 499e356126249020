import { buffer } from 'node:stream/consumers';
import { addCommand, output, UsageError, warn } from '@waggle/hive-mind-hooks-core/internal';
import { decodeText, plural } from '@waggle/hive-mind-shim-core/internal';
import { dataFolder, forgetFrames, getFrame, type Store } from '@waggle/hive-mind-store';
import {
  forgetProject,
  forgetValue,
  idsBeingErased,
  uidsOf,
  whyNotAValue,
} from '@waggle/hive-mind-store/internal';
import type { Command } from 'commander';
import { confirm, frameNumbered, parseTime } from '../arguments.js';
import { numbered, places, resumeErasure, syncHint, warnOfRemains } from '../erasure.js';
import { callerAt, type Place, withStore } from '../place.js';
import { turnsOfSession } from '../work.js';

interface Flags {
  json?: boolean;
  project?: boolean;
  before?: string;
  session?: string;
  /** True without a value. */
  matching?: string | true;
  yes?: boolean;
}

async function chooseMany(store: Store, place: Place, { before, session, yes }: Flags): Promise<string[]> {
  if (session !== undefined) return turnsOfSession(store, callerAt(place, 'person'), session);
  const { project } = place;
  const uids = uidsOf(store, { project, global: false, before });
  if (uids.length > 0 && !yes)
    await confirm(`This erases ${plural(uids.length, 'frame')} of ${project.key} for good.`);
  return uids;
}

/** `begun` are the frames of an earlier `forget` that was cut short. Naming one again is no mistake. */
function forgetWhole(named: string[], flags: Flags, begun: ReadonlySet<number>): Promise<void> {
  return withStore(async (store, place) => {
    const numberOf = (text: string): number => Number(text.replace(/^#/, ''));
    const isGone = (text: string): boolean => begun.has(numberOf(text)) && !getFrame(store, numberOf(text));
    const gone = new Set(named.filter(isGone).map(numberOf));
    const uids =
      named.length === 0
        ? await chooseMany(store, place, flags)
        : named.filter((text) => !isGone(text)).map((text) => frameNumbered(store, text).uid);
    const isWholeProject = flags.project && flags.before === undefined;
    const result = isWholeProject ? forgetProject(store, place.project, uids) : forgetFrames(store, uids);
    const { ids, kept, changed, erased, keptAside } = result;
    const forgotten = [...gone, ...ids];
    const derived = ids.length - new Set(uids).size;
    output(flags, { forgotten, kept, changed, erased, keptAside }, () => [
      `Forgot ${plural(forgotten.length, 'frame')}${derived > 0 ? `, with ${derived} that repeated or came from what you named` : ''}.`,
      ...(changed ? [`The wording was also erased from ${numbered(changed)}.`] : []),
      ...(kept
        ? [
            `These notes stay, since you rewrote or pinned them, or said them elsewhere too: ${numbered(kept)}.`,
          ]
        : []),
    ]);
    warnOfRemains(result);
  });
}

async function readValue(): Promise<string> {
  if (process.stdin.isTTY) warn('Paste the value, then press Enter and Ctrl-D.');
  return decodeText(await buffer(process.stdin));
}

async function forgetMatching(given: string | true, flags: Flags): Promise<void> {
  const value = given === true || given === '-' ? await readValue() : given;
  const refusal = whyNotAValue(value);
  if (refusal) throw new UsageError(refusal);
  return withStore((store, { dataDir }) => {
    const result = forgetValue(store, value);
    const { ids, files, erased, keptAside } = result;
    const found = places(result);
    output(flags, { forgotten: [], changed: ids, files, erased, keptAside }, () => [
      `${found ? `Erased that value from ${found}` : 'No frame holds that value'}. It will be kept out from now on.`,
      ...syncHint(dataDir),
    ]);
    warnOfRemains(result);
  });
}

export function addForget(program: Command): void {
  addCommand(program, 'forget [id...]', 'erase frames, and the notes and digests drawn from them')
    .option('--project', 'every frame of this project')
    .option('--session <id>', 'every turn of one session')
    .option('--before <date>', "this project's frames from before a date or age", parseTime('--before'))
    .option(
      '--matching [text]',
      'only this value, from every frame of every project; without one, read from stdin',
    )
    .option('--yes', 'do not ask first')
    .action((ids: string[], flags: Flags) => {
      const { project, before, session, matching } = flags;
      if (typeof matching === 'string' && ids.length > 0)
        throw new UsageError('--matching takes one value and no frame ids. Quote a value that has spaces.');
      const ways = [
        ids.length > 0,
        project === true || before !== undefined,
        session !== undefined,
        matching !== undefined,
      ];
      if (ways.filter(Boolean).length !== 1)
        throw new UsageError('Give either frame ids, or --project or --before, or --session, or --matching.');
      const begun = idsBeingErased(dataFolder());
      resumeErasure();
      return matching === undefined ? forgetWhole(ids, flags, begun) : forgetMatching(matching, flags);
    });
}
