import type { VNode } from 'preact';
import type { Activity } from '../index.js';
import { dayName, plural } from '../words.js';
import { ToolName, useToolColour } from './tool.js';

const sum = (counts: Activity['counts']): number => counts.reduce((total, { frames }) => total + frames, 0);
const nameOf = (day = ''): string => dayName(`${day}T00:00`);

/** An even, round number at or above `count`, so that the middle line is whole too. */
function roundUp(count: number): number {
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(count / 2)));
  return Math.max(step, Math.ceil(count / step) * step);
}

export function ActivityChart({ days, counts }: Activity): VNode {
  const colourOf = useToolColour();
  const columns = days.map((day) => ({ day, parts: counts.filter((count) => count.day === day) }));
  const top = roundUp(Math.max(...columns.map(({ parts }) => sum(parts))));
  const tools = [...new Set(counts.map(({ tool }) => tool))].sort();
  return (
    <figure class="card chart">
      <figcaption>
        <strong>{plural(sum(counts), 'frame')}</strong> saved in the last {days.length} days
      </figcaption>
      <div class="scale" aria-hidden="true">
        {[top, top / 2, 0].map((mark) => (
          <span key={mark}>{mark.toLocaleString()}</span>
        ))}
      </div>
      <div class="bars" role="img" aria-label="Frames saved each day, by tool. The totals follow.">
        {columns.map(({ day, parts }) => (
          <div
            key={day}
            title={[nameOf(day), ...parts.map(({ tool, frames }) => `${tool}: ${frames}`)].join('\n')}
          >
            {parts.map(({ tool, frames }) => (
              <span key={tool} style={{ height: `${(100 * frames) / top}%`, background: colourOf(tool) }} />
            ))}
          </div>
        ))}
      </div>
      <div class="days" aria-hidden="true">
        {[days[0], days[days.length >> 1], days.at(-1)].map((day) => (
          <span key={day}>{nameOf(day)}</span>
        ))}
      </div>
      <ul class="facts legend">
        {tools.map((tool) => (
          <li key={tool}>
            <ToolName tool={tool} /> {sum(counts.filter((count) => count.tool === tool)).toLocaleString()}
          </li>
        ))}
      </ul>
    </figure>
  );
}
