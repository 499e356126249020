import { makeFrame } from '@waggle/hive-mind-shim-core';
import { stableHash } from '@waggle/hive-mind-shim-core/internal';
import { type FrameChanges, saveFrame, updateFrame } from '@waggle/hive-mind-store';
import { replica } from '@waggle/hive-mind-store/internal';
import { scratchHome } from '@waggle/hive-mind-testing';
import { merge } from './merge.js';

const note = makeFrame({ content: 'Monday', tool: 'cli', project: null });
const saying = (content: string) => ({ ...note, content, summary: content });

/** The note as it stands here after being sent as revision 2, and then edited. */
function editedHere(changes?: FrameChanges) {
  return scratchHome().inStore((store) => {
    const id = saveFrame(store, note).id ?? 0;
    for (const sent of replica.unsentFrames(store, 'own')) replica.markSent(store, sent, 2);
    if (changes) updateFrame(store, id, changes);
    return replica.getTracked(store, id);
  });
}

test('a later revision replaces a copy that was not edited', () => {
  expect(merge(editedHere(), saying('Friday'), 3)).toEqual({
    frame: saying('Friday'),
    revision: 3,
    unsent: 0,
    edited: {},
  });
});

test('an edit to the text and one to the pin do not conflict', () => {
  const merged = merge(editedHere({ content: 'Friday' }), { ...note, pinned: true }, 3);
  expect(merged).toMatchObject({ frame: { content: 'Friday', pinned: true }, displaced: undefined });
  expect(merged.unsent).toBeGreaterThan(0);
});

test('restating a note here does not undo an edit to its text elsewhere', () => {
  const restated = { created_at: '2099-01-01T00:00:00.000Z', sources: ['a later turn'] };
  expect(merge(editedHere(restated), saying('Friday'), 3).frame).toMatchObject({
    ...restated,
    content: 'Friday',
  });
});

test('the text that loses a conflict is kept', () => {
  expect(merge(editedHere({ content: 'Friday' }), saying('Sunday'), 3)).toMatchObject({
    frame: { content: 'Friday' },
    displaced: { content: 'Sunday' },
  });
});

test('the same edit on both sides leaves nothing to send', () => {
  const there = { ...saying('Friday'), former: [stableHash('Monday')] };
  expect(merge(editedHere({ content: 'Friday' }), there, 3)).toMatchObject({
    unsent: 0,
    displaced: undefined,
  });
});

test('a restored server neither turns a note back nor drops a text', () => {
  expect(merge(editedHere(), saying('Sunday'), 1)).toMatchObject({
    frame: { content: 'Monday' },
    revision: 2,
    unsent: 1,
  });
  expect(merge(editedHere(), saying('Sunday'), 2)).toMatchObject({
    frame: { content: 'Sunday' },
    displaced: { content: 'Monday' },
  });
});
