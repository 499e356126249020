import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { request } from '../api.js';
import type { ContextPreview } from '../index.js';
import { Empty, LoadProblem } from '../parts/feedback.js';
import { FrameHeader } from '../parts/frame-header.js';
import { useLoad, useSettled, useShared } from '../state.js';
import { projectName } from '../words.js';

const Preview = ({ text, chars, maxChars, hits }: ContextPreview): VNode => (
  <>
    <div class="size">
      <span>
        <strong>{chars.toLocaleString()}</strong> of at most {maxChars.toLocaleString()} characters
      </span>
      <div class="meter" role="meter" aria-label="Size" aria-valuenow={chars} aria-valuemax={maxChars}>
        <div style={{ width: `${(100 * chars) / maxChars}%` }} />
      </div>
    </div>
    <h2 class="label">What was chosen, and why</h2>
    <ol class="card rows">
      {hits.map(({ frame, text, reason }) => (
        <li key={frame?.id ?? text}>
          {frame && (
            <FrameHeader frame={frame} forgets>
              <span class="tag reason">{reason}</span>
            </FrameHeader>
          )}
          <p class="stored" dir="auto">
            {text}
          </p>
        </li>
      ))}
    </ol>
    <h2 class="label">The exact text</h2>
    <pre class="card stored">{text}</pre>
  </>
);

export function ContextView(): VNode {
  const { project, revision } = useShared();
  const [typed, setTyped] = useState('');
  const prompt = useSettled(typed);
  const { data, error } = useLoad(
    () => request<ContextPreview>('context', {}, { method: 'POST', body: { project, prompt } }),
    [project, prompt, revision],
  );
  return (
    <div class="list">
      <textarea
        aria-label="Prompt"
        dir="auto"
        rows={2}
        placeholder="Type a prompt, as you would in any tool"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <LoadProblem text={error} />
      {data && (
        <p class="muted">
          {prompt.trim() ? 'With this prompt' : 'At the start of a session'} in{' '}
          <strong>{projectName(data.project)}</strong>
        </p>
      )}
      {data?.text && <Preview {...data} />}
      {data?.reason && (
        <Empty icon="context" title="The model would be given nothing">
          <p>That is because {data.reason}.</p>
        </Empty>
      )}
    </div>
  );
}
