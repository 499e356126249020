import type { Frame } from '@waggle/hive-mind-shim-core';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { request } from '../api.js';
import type { Session } from '../index.js';
import { Empty, PagedList } from '../parts/feedback.js';
import { ForgetButton } from '../parts/forget.js';
import { StoredText } from '../parts/stored-text.js';
import { ToolFilter, ToolName } from '../parts/tool.js';
import { useLoad, usePages, useShared } from '../state.js';
import { clockTime, dayAndTime, dayName, projectName } from '../words.js';

const EARLIER_AT_ONCE = 40;

const Turn = ({ frame }: { frame: Frame }): VNode => (
  <li class={`turn ${frame.kind}`}>
    <span class="speaker" title={`#${frame.id}, ${dayAndTime(frame.created_at)}`}>
      {frame.kind === 'prompt' ? 'Prompt' : 'Reply'}
    </span>
    <div>
      <StoredText text={frame.content} />
      {frame.files && (
        <p class="files">
          {frame.files.map((file) => (
            <code key={file}>{file}</code>
          ))}
        </p>
      )}
    </div>
    <ForgetButton frame={frame} compact />
  </li>
);

function SessionCard({ session }: { session: Session }): VNode {
  const { revision } = useShared();
  const { end } = session;
  const [limit, setLimit] = useState(0);
  const longer = useLoad(
    async () => (limit ? request<Session>(`sessions/${end.id}`, { limit }) : undefined),
    [limit, end.id, revision],
  );
  const { frames, total } = longer.data ?? session;
  return (
    <article class="card session">
      <header class="facts">
        <ToolName tool={end.tool} />
        <span title={end.project ?? undefined}>{projectName(end.project)}</span>
        {end.author && <span>by {end.author}</span>}
        <time class="end" dateTime={end.created_at}>
          {clockTime(end.created_at)}
        </time>
      </header>
      {total > frames.length && (
        <button class="link earlier" onClick={() => setLimit(frames.length + EARLIER_AT_ONCE)}>
          Show earlier ({(total - frames.length).toLocaleString()})
        </button>
      )}
      <ol>
        {frames.map((frame) => (
          <Turn key={frame.id} frame={frame} />
        ))}
      </ol>
    </article>
  );
}

const FirstSteps = (): VNode => (
  <Empty icon="logo" title="No sessions yet">
    <ol class="steps">
      <li>
        Run <code>hive-mind install</code> to connect your AI tools.
      </li>
      <li>Ask any of them something. The turn appears here as it happens.</li>
      <li>
        To bring in earlier sessions, run <code>hive-mind import</code>.
      </li>
    </ol>
  </Empty>
);

function byDay(sessions: Session[]): VNode[] {
  const days = sessions.map(({ end }) => dayName(end.created_at));
  const keys = sessions.map(({ end }) => JSON.stringify([end.tool, end.project, end.session ?? end.id]));
  return sessions.flatMap((session, i) => [
    ...(days[i] === days[i - 1]
      ? []
      : [
          <h2 key={days[i]} class="label">
            {days[i]}
          </h2>,
        ]),
    <SessionCard key={keys[i]} session={session} />,
  ]);
}

export function TimelineView(): VNode {
  const [tool, setTool] = useState('');
  const list = usePages<Session>('sessions', { tool });
  const nothing = (
    <Empty icon="timeline" title="No sessions from this tool">
      <p>Choose another tool or project.</p>
    </Empty>
  );
  return (
    <>
      <div class="corner">
        {useShared().overview.tools.length > 1 && <ToolFilter value={tool} onChange={setTool} />}
      </div>
      <PagedList list={list} empty={tool ? nothing : <FirstSteps />}>
        {byDay}
      </PagedList>
    </>
  );
}
