import { createContext } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import { messageOf, type Query, request } from './api.js';
import type { Overview, Page, Pulse } from './index.js';

export interface Shared {
  overview: Overview;
  /** The chosen project's key, or '' for all of them. */
  project: string;
  revision: string;
  /** Sends a change, says how it went and brings every view up to date. False if it was refused. */
  change<Result>(
    path: string,
    send: { method: string; body?: object },
    done: (result: Result) => string,
  ): Promise<boolean>;
}

export const SharedContext = createContext<Shared | undefined>(undefined);

export function useShared(): Shared {
  const shared = useContext(SharedContext);
  if (!shared) throw new Error('This view is outside the App.');
  return shared;
}

export interface Loaded<T> {
  data?: T;
  error?: string;
}

/** Loads again when a key changes. Loads take turns and outdated ones are skipped, so typing builds no queue. */
export function useLoad<T>(load: () => Promise<T>, keys: unknown[]): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  const latest = useRef<Promise<unknown>>(Promise.resolve());
  useEffect(() => {
    let wanted = true;
    latest.current = latest.current
      .then(async () => wanted && setLoaded({ data: await load() }))
      .catch((error) => setLoaded(({ data }) => ({ data, error: messageOf(error) })));
    return () => void (wanted = false);
  }, keys);
  return loaded;
}

export type Paged<Item> = Loaded<Page<Item>> & { showMore(): void };

/** A list that grows a page at a time, and keeps its length when the memory changes. */
export function usePages<Item>(path: string, query: Query): Paged<Item> {
  const { project, revision } = useShared();
  const key = JSON.stringify([path, project, query]);
  const [wanted, setWanted] = useState({ key, pages: 1 });
  const pages = wanted.key === key ? wanted.pages : 1;
  const loaded = useLoad(async () => {
    let list = await request<Page<Item>>(path, { project, ...query });
    for (let page = 1; page < pages && list.next; page++) {
      const { items, next } = await request<Page<Item>>(path, { project, ...query, cursor: list.next });
      list = { items: [...list.items, ...items], next };
    }
    return list;
  }, [key, pages, revision]);
  return { ...loaded, showMore: () => setWanted({ key, pages: pages + 1 }) };
}

/** The value, once the typing has paused. */
export function useSettled<T>(value: T): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), 120);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

/** Asks each second, while the page is in sight, whether the memory has changed. */
export function usePulse(): { revision: string; error?: string; check(): void } {
  const [beat, setBeat] = useState(0);
  const check = (): void => setBeat((count) => count + 1);
  const pulse = useLoad(() => request<Pulse>('pulse'), [beat]);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || check(), 1000);
    return () => clearInterval(timer);
  }, []);
  return { revision: pulse.error ? '' : (pulse.data?.revision ?? ''), error: pulse.error, check };
}
