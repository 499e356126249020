import type { ToolStatus } from '@waggle/hive-mind-hooks-core/internal';
import type { VNode } from 'preact';
import { request } from '../api.js';
import type { Activity, Health } from '../index.js';
import { ActivityChart } from '../parts/chart.js';
import { LoadProblem, Message, Problem } from '../parts/feedback.js';
import { ToolName } from '../parts/tool.js';
import { useLoad, useShared } from '../state.js';
import { dayAndTime } from '../words.js';

function ToolRow({
  tool,
  installed,
  hooks,
  mcp,
  configPath,
  cliPath,
  problems,
  lastRun,
  lastSave = '',
  lastError,
}: ToolStatus): VNode {
  const isFailing = lastError !== undefined && lastError.at >= lastSave;
  const [tone, state] = !installed
    ? ['', 'Not installed']
    : problems.length > 0 || isFailing
      ? ['bad', 'Needs attention']
      : lastRun
        ? ['good', 'Working']
        : ['', 'Installed'];
  const seen = lastRun ? `Last ran: ${dayAndTime(lastRun)}` : 'Never seen running';
  const notes = [
    installed
      ? `${hooks ? seen : 'Capture on request only'}${mcp ? ' · MCP server' : ''} · ${configPath}`
      : `Run \`hive-mind install ${tool}\` to connect it.`,
    cliPath && `Its memory goes to ${cliPath}, and is not shown here.`,
    lastError &&
      `Last error (${dayAndTime(lastError.at)}${isFailing ? '' : '; it has saved since'}): ${lastError.message}`,
  ];
  return (
    <li>
      <div class="facts">
        <ToolName tool={tool} />
        <span class={`end pulse ${tone}`}>{state}</span>
      </div>
      {notes.map(
        (note) =>
          note && (
            <p key={note} class="muted">
              <Message text={note} />
            </p>
          ),
      )}
      {problems.map((problem) => (
        <Problem key={problem} text={problem} />
      ))}
    </li>
  );
}

function Tools({ tools, dataDir }: Health): VNode {
  const isHere = ({ detected, installed }: ToolStatus): boolean => detected || installed;
  const absent = tools.filter((tool) => !isHere(tool)).map(({ tool }) => tool);
  return (
    <>
      <h2 class="label">Tools</h2>
      {tools.some(isHere) && (
        <ul class="card rows">
          {tools.filter(isHere).map((tool) => (
            <ToolRow key={tool.tool} {...tool} />
          ))}
        </ul>
      )}
      {absent.length > 0 && <p class="muted">Not found on this machine: {absent.join(', ')}.</p>}
      <p class="muted">
        Memory is kept in <code>{dataDir}</code>
      </p>
    </>
  );
}

export function HealthView(): VNode {
  const { project, revision } = useShared();
  const { data: health, error } = useLoad(() => request<Health>('health'), [revision]);
  const activity = useLoad(() => request<Activity>('activity', { project }), [project, revision]);
  return (
    <div class="list">
      <LoadProblem text={error ?? activity.error} />
      {health?.problems.map((problem) => (
        <LoadProblem key={problem} text={problem} />
      ))}
      {health?.paused && (
        <Problem text="hive-mind is paused in the folder where the viewer started. `hive-mind resume` ends that." />
      )}
      {health && !health.paused && !health.capture && (
        <Problem text="Capture is off in the folder where the viewer started." />
      )}
      {activity.data && <ActivityChart {...activity.data} />}
      {health && <Tools {...health} />}
    </div>
  );
}
