import type { VNode } from 'preact';
import { useShared } from '../state.js';

const COLOURS = 10;

/** A tool keeps one colour in every view. */
export function useToolColour(): (tool: string) => string {
  const { tools } = useShared().overview;
  return (tool) => (tools.includes(tool) ? `var(--tool-${tools.indexOf(tool) % COLOURS})` : 'var(--faint)');
}

export const ToolName = ({ tool }: { tool: string }): VNode => (
  <span class="tool" style={{ '--colour': useToolColour()(tool) }}>
    {tool}
  </span>
);

export const ToolFilter = ({ value, onChange }: { value: string; onChange(tool: string): void }): VNode => (
  <select aria-label="Tool" value={value} onChange={(event) => onChange(event.currentTarget.value)}>
    <option value="">All tools</option>
    {useShared().overview.tools.map((tool) => (
      <option key={tool} value={tool}>
        {tool}
      </option>
    ))}
  </select>
);
