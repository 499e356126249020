import type { Frame } from '@waggle/hive-mind-shim-core';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Editor } from '../parts/editor.js';
import { Empty, PagedList } from '../parts/feedback.js';
import { frameCards } from '../parts/frame-card.js';
import { usePages, useShared } from '../state.js';
import { projectName } from '../words.js';

export function NotesView(): VNode {
  const { project, change } = useShared();
  const [adding, setAdding] = useState(false);
  const list = usePages<Frame>('notes', {});
  const add = (content: string): Promise<boolean> =>
    change<Frame>('frames', { method: 'POST', body: { content, project } }, ({ id }) => `Saved as #${id}.`);
  const nothing = (
    <Empty icon="notes" title="No notes yet">
      <p>
        Add one here, or run <code>hive-mind remember "We deploy on Thursdays"</code>.
      </p>
    </Empty>
  );
  return (
    <>
      <div class="corner">
        <button class="primary" onClick={() => setAdding(true)}>
          New note
        </button>
      </div>
      {adding && (
        <div class="card frame">
          <Editor
            hint={`For ${project ? projectName(project) : 'every project'}`}
            onSave={add}
            onClose={() => setAdding(false)}
          />
        </div>
      )}
      <PagedList list={list} empty={nothing}>
        {frameCards}
      </PagedList>
    </>
  );
}
