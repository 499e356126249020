import type { VNode } from 'preact';
import { request } from '../api.js';
import { useLoad, useShared } from '../state.js';
import { type View, VIEWS } from '../views/index.js';
import { plural, projectName } from '../words.js';
import { Icon } from './icon.js';

const { dataset } = document.documentElement;
dataset.theme = localStorage.getItem('theme') ?? '';

/** Changes to the other theme. Changing back follows the system again. */
function switchTheme(): void {
  const opposite = matchMedia('(prefers-color-scheme: dark)').matches ? 'light' : 'dark';
  dataset.theme = dataset.theme === opposite ? '' : opposite;
  localStorage.setItem('theme', dataset.theme);
}

export function Sidebar({
  current,
  live,
  onChoose,
}: {
  current: View;
  live: boolean;
  onChoose(project: string): void;
}): VNode {
  const { overview, project, revision } = useShared();
  const waiting =
    useLoad(() => request<{ size: number }>('inbox-size', { project }), [project, revision]).data?.size ?? 0;
  const names = overview.projects.map(({ key }) => projectName(key));
  const isAmbiguous = (name: string): boolean => names.indexOf(name) !== names.lastIndexOf(name);
  return (
    <aside class="sidebar">
      <p class="brand">
        <Icon name="logo" />
        hive-mind
      </p>
      <select aria-label="Project" value={project} onChange={(event) => onChoose(event.currentTarget.value)}>
        <option value="">All projects</option>
        {overview.projects.map(({ key }) => (
          <option key={key} value={key}>
            {isAmbiguous(projectName(key)) ? key : projectName(key)}
          </option>
        ))}
      </select>
      <nav aria-label="Views">
        {VIEWS.map(({ id, title }, index) => (
          <a
            key={id}
            href={`#${id}`}
            aria-current={id === current.id ? 'page' : undefined}
            aria-keyshortcuts={`${index + 1}`}
          >
            <Icon name={id} />
            {title}
            {id === 'inbox' && waiting > 0 && <span class="count">{waiting > 99 ? '99+' : waiting}</span>}
          </a>
        ))}
      </nav>
      <footer>
        <span class={live ? 'pulse good' : 'pulse bad'}>
          {live ? plural(overview.frames, 'frame') : 'Not connected'}
        </span>
        <button class="quiet" aria-label="Switch theme" title="Switch theme" onClick={switchTheme}>
          <Icon name="theme" />
        </button>
      </footer>
    </aside>
  );
}
