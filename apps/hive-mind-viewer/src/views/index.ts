import type { FunctionComponent } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { IconName } from '../parts/icon.js';
import { ContextView } from './context.js';
import { HealthView } from './health.js';
import { InboxView } from './inbox.js';
import { NotesView } from './notes.js';
import { SearchView } from './search.js';
import { TimelineView } from './timeline.js';

export interface View {
  id: IconName;
  title: string;
  purpose: string;
  Component: FunctionComponent;
}

export const VIEWS: [View, ...View[]] = [
  {
    id: 'timeline',
    title: 'Timeline',
    purpose: 'Your sessions in every tool, the latest first.',
    Component: TimelineView,
  },
  { id: 'search', title: 'Search', purpose: 'Find any prompt, reply or note.', Component: SearchView },
  {
    id: 'notes',
    title: 'Notes',
    purpose: 'Facts, rules and decisions that your tools can recall.',
    Component: NotesView,
  },
  {
    id: 'inbox',
    title: 'Inbox',
    purpose: 'Proposed notes. None is recalled until you approve it.',
    Component: InboxView,
  },
  {
    id: 'context',
    title: 'Context',
    purpose: 'What a model would be given for a prompt, and why.',
    Component: ContextView,
  },
  {
    id: 'health',
    title: 'Health',
    purpose: 'Whether each tool is saving, and how much.',
    Component: HealthView,
  },
];

const viewInAddress = (): View => VIEWS.find(({ id }) => `#${id}` === location.hash) ?? VIEWS[0];

function onShortcut(event: KeyboardEvent): void {
  const isTyping = event.target instanceof Element && event.target.closest('input, textarea, select, dialog');
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const id = event.key === '/' ? 'search' : VIEWS[Number(event.key) - 1]?.id;
  if (!id) return;
  event.preventDefault();
  location.hash = id;
  document.querySelector<HTMLElement>('[type=search]')?.focus();
}

/** The view that the address names. The keys 1 to 6 and / change it. */
export function useView(): View {
  const [view, setView] = useState(viewInAddress);
  useEffect(() => {
    addEventListener('keydown', onShortcut);
    addEventListener('hashchange', () => {
      setView(viewInAddress());
      document.querySelector('main')?.focus();
      scrollTo(0, 0);
    });
  }, []);
  useEffect(() => void (document.title = `${view.title} · hive-mind`), [view]);
  return view;
}
