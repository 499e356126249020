import type { Frame } from '@waggle/hive-mind-shim-core';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Empty, PagedList } from '../parts/feedback.js';
import { frameCards } from '../parts/frame-card.js';
import { usePages } from '../state.js';

export function InboxView(): VNode {
  const [status, setStatus] = useState('proposed');
  const list = usePages<Frame>('frames', { kind: 'note', status });
  const nothing = (
    <Empty icon="inbox" title={status === 'proposed' ? 'Nothing to review' : `No ${status} notes`}>
      <p>Notes that are drawn from your sessions wait here for your decision.</p>
    </Empty>
  );
  return (
    <>
      <div class="corner">
        <select aria-label="Status" value={status} onChange={(event) => setStatus(event.currentTarget.value)}>
          <option value="proposed">Waiting</option>
          <option value="rejected">Rejected</option>
          <option value="archived">Archived</option>
        </select>
      </div>
      <PagedList list={list} empty={nothing}>
        {frameCards}
      </PagedList>
    </>
  );
}
