import type { Frame } from '@waggle/hive-mind-shim-core';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Empty, PagedList } from '../parts/feedback.js';
import { frameCards } from '../parts/frame-card.js';
import { Icon } from '../parts/icon.js';
import { ToolFilter } from '../parts/tool.js';
import { usePages, useSettled, useShared } from '../state.js';

/** The local midnight that begins a day, or one of the days after it. */
function midnight(day: string, later = 0): string | undefined {
  const date = new Date(`${day}T00:00`);
  date.setDate(date.getDate() + later);
  return date.toJSON() ?? undefined;
}

const DayFilter = ({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(day: string): void;
}): VNode => (
  <label>
    {label}
    <input
      type="date"
      max="9998-12-31"
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  </label>
);

export function SearchView(): VNode {
  const [typed, setTyped] = useState('');
  const [tool, setTool] = useState('');
  const [kind, setKind] = useState('');
  const [from, setFrom] = useState('');
  const [to, setTo] = useState('');
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  const q = useSettled(typed);
  const list = usePages<Frame>('frames', { q, tool, kind, since: midnight(from), before: midnight(to, 1) });
  const { overview, project } = useShared();
  const nothing = (
    <Empty icon="search" title={overview.frames > 0 ? 'Nothing found' : 'Nothing is saved yet'}>
      {overview.frames > 0 ? (
        <p>Try other words or fewer filters{project && ', or choose All projects'}.</p>
      ) : (
        <p>
          The <a href="#timeline">timeline</a> says how to begin.
        </p>
      )}
    </Empty>
  );
  return (
    <>
      <div role="search" class="search">
        <Icon name="search" />
        <input
          ref={field}
          type="search"
          aria-label="Search"
          placeholder="Search your memory"
          maxLength={1000}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <kbd>/</kbd>
      </div>
      <div class="filters">
        <ToolFilter value={tool} onChange={setTool} />
        <select aria-label="Kind" value={kind} onChange={(event) => setKind(event.currentTarget.value)}>
          <option value="">All kinds</option>
          <option value="prompt">Prompts</option>
          <option value="reply">Replies</option>
          <option value="note">Notes</option>
          <option value="digest">Digests</option>
        </select>
        <DayFilter label="From" value={from} onChange={setFrom} />
        <DayFilter label="To" value={to} onChange={setTo} />
      </div>
      <PagedList list={list} empty={nothing}>
        {(frames) => [
          <h2 key="label" class="label">
            {q.trim() ? 'Best matches' : 'Latest'}
          </h2>,
          ...frameCards(frames, q),
        ]}
      </PagedList>
    </>
  );
}
