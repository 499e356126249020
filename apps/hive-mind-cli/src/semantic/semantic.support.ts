import { type Match, meaningOf } from '@waggle/hive-mind-store/internal';
import { madeUpModel, type ScratchHome } from '@waggle/hive-mind-testing';
import { newUser } from '../cli.support.js';

export const WORDS = [
  ['car', 'automobile'],
  ['doctor', 'physician'],
  ['invoice', 'bill'],
  ['broke', 'failed'],
  ['zeppelin', 'airship'],
];
export const NOTES = ['The car broke.', 'Ask the doctor.', 'Send the invoice.'];

/** What is nearest in all projects, with each best passage's text. Undefined where only words would be used. */
export function nearest(box: ScratchHome, query: string): (Match & { text?: string })[] | undefined {
  const matches = box.inStore((store) => {
    const origins = store.db.all<{ id: number }>('SELECT id FROM origins').map(({ id }) => id);
    return meaningOf(store, query)?.nearest(origins, 10);
  });
  const contents = new Map(box.frames().map(({ id, content }) => [id, content]));
  return matches?.map((match) => ({ ...match, text: contents.get(match.id)?.slice(match.start, match.end) }));
}

/** The passages that are close to the query. */
export const meant = (box: ScratchHome, query: string) =>
  nearest(box, query)?.flatMap(({ coverage, text }) => (coverage > 0.6 ? text : []));

/** Someone with a few notes, and a model in a folder. */
export async function userWithNotes(contents = NOTES) {
  const user = newUser();
  await user.importFrames(contents.map((content) => ({ content })));
  return { ...user, model: madeUpModel(user.box, WORDS) };
}

export async function userWithMeaning(contents = NOTES) {
  const user = await userWithNotes(contents);
  await user.ok('semantic', 'enable', user.model);
  return user;
}
