import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf, request } from './api.js';
import type { Overview } from './index.js';
import { Problem } from './parts/feedback.js';
import { Sidebar } from './parts/sidebar.js';
import { type Shared, SharedContext, useLoad, usePulse } from './state.js';
import { useView } from './views/index.js';

const NO_OVERVIEW: Overview = { here: '', projects: [], tools: [], frames: 0 };

export function App(): VNode | null {
  const view = useView();
  const { revision, error, check } = usePulse();
  const loaded = useLoad(() => request<Overview>('overview'), [revision]);
  const overview = loaded.data ?? NO_OVERVIEW;
  const [chosen, setChosen] = useState(sessionStorage.getItem('project'));
  const [toast, setToast] = useState<{ text: string; failed?: boolean }>();
  const project =
    [chosen ?? overview.here].find((key) => overview.projects.some((known) => known.key === key)) ?? '';

  useEffect(() => {
    const timer = setTimeout(() => setToast(undefined), toast?.failed ? 10_000 : 4000);
    return () => clearTimeout(timer);
  }, [toast]);

  const change: Shared['change'] = async (path, send, done) => {
    try {
      setToast({ text: done(await request(path, {}, send)) });
      return true;
    } catch (refusal) {
      setToast({ text: messageOf(refusal), failed: true });
      return false;
    } finally {
      check();
    }
  };

  function choose(key: string): void {
    sessionStorage.setItem('project', key);
    setChosen(key);
  }

  if (!loaded.data && !loaded.error) return null;
  return (
    <SharedContext.Provider value={{ overview, project, revision, change }}>
      <Sidebar current={view} live={!error} onChoose={choose} />
      <main tabIndex={-1}>
        <h1>{view.title}</h1>
        <p class="purpose">{view.purpose}</p>
        <Problem text={error} />
        {(loaded.data || view.id === 'health') && <view.Component />}
      </main>
      <div role="status">{toast && <p class={toast.failed ? 'toast failed' : 'toast'}>{toast.text}</p>}</div>
    </SharedContext.Provider>
  );
}
